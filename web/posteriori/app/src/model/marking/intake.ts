/** From the files that the teacher drops to hand-ins, and a reason for each file that is not one. */
import { hash, Refusal, type Student } from "../assignment/assignment";
import { type HandIn, LARGEST_HAND_IN, oneLine, readHandIn } from "../assignment/hand-in";
import { handInsInText } from "../assignment/hand-in-text";
import { FalseSize, filesIn, type PackedFile } from "./zip";

const MOST_FILES = 2000;
const MOST_BYTES = 100 * 2 ** 20;
/** Moodle's zip, and a student's zip inside it. */
const DEEPEST_ZIP = 2;
const LEFT_BY_THE_SYSTEM = /(^|[/\\])(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
const MAY_BE_A_HAND_IN = /\.(json|txt|html?|eml)\b[^/]*$|(^|\/)[^./]*$/i;
/** Moodle puts "Ana Souza_48211_assignsubmission_file" before a student's files, as a folder or as a prefix. */
const MOODLE_FOLDER = /(?:^|[/\\])([^/\\]*?)_(\d+)_assignsubmission_/;
const STUDENT_IN_JSON = /"student":\s*\{\s*"name":\s*"([^"\\]{1,200})",\s*"number":\s*"([^"\\]{1,40})"/;

export interface Received extends HandIn {
  file: string;
  /** Of the content. */
  digest: string;
  /** The hand-in's format. */
  version: number;
}

export interface Refused {
  file: string;
  reason: string;
  /** Whose it says it is, if that much can be read. */
  student?: Student;
}

/** Who sent a file, according to Moodle. */
export interface Folder {
  name: string;
  participant: string;
}

export interface Intake {
  received: Received[];
  refused: Refused[];
}

/** What one drop may still hold. */
interface Allowance {
  files: number;
  bytes: number;
}

/** Throws a Refusal when the loose files alone pass a limit. A zip that passes one is refused like any bad file. */
export function takeIn(files: File[]): Promise<Intake> {
  const loose = files.map((file) => ({ name: file.name, size: file.size, unpack: async () => file }));
  return readAll(loose, 0, { files: MOST_FILES, bytes: MOST_BYTES });
}

async function readAll(all: PackedFile[], depth: number, allowance: Allowance): Promise<Intake> {
  const files = all.filter(({ name }) => !LEFT_BY_THE_SYSTEM.test(name));
  const wanted = files.filter((file) => !refusalAtSight(file, depth));
  // The teacher's own zips are read in place, so only what they hold counts.
  const counts = (file: PackedFile) => depth > 0 || !isZip(file);
  const count = files.filter(counts).length;
  const bytes = wanted.filter(counts).reduce((sum, { size }) => sum + size, 0);
  if (count > allowance.files || files.length > MOST_FILES) throw new Refusal("too_many");
  if (bytes > allowance.bytes) throw new Refusal("too_much");
  allowance.files -= count;
  allowance.bytes -= bytes;

  const intake: Intake = { received: [], refused: [] };
  for (const file of files) {
    try {
      const reason = refusalAtSight(file, depth);
      if (reason) throw new Refusal(reason);
      const { received, refused } = await read(file, depth, allowance);
      intake.received.push(...received);
      intake.refused.push(...refused);
    } catch (error) {
      // A false size condemns the zip that declared it, or each of its entries could cost megabytes.
      if (error instanceof FalseSize) throw new Refusal("forged_zip");
      const reason = error instanceof Refusal ? error.reason : isZip(file) ? "bad_zip" : "unreadable";
      intake.refused.push({ file: file.name, reason });
    }
  }
  return intake;
}

async function read(file: PackedFile, depth: number, allowance: Allowance): Promise<Intake> {
  const content = await file.unpack();
  if (isZip(file)) {
    const inside = (await filesIn(new Blob([content]))).map((each) => ({ ...each, name: `${file.name}/${each.name}` }));
    if (inside.length === 0) throw new Refusal("empty");
    return readAll(inside, depth + 1, allowance);
  }
  return readText(file.name, content instanceof Blob ? await content.text() : new TextDecoder().decode(content));
}

/** A hand-in's file, or a text in which any number were pasted. */
export async function readText(file: string, text: string): Promise<Intake> {
  const found = await handInsInText(text);
  const intake: Intake = { received: [], refused: [] };
  for (const json of found.length ? found : [text]) {
    try {
      if (json instanceof Refusal) throw json;
      const handIn = readHandIn(json);
      const digest = `${hash(JSON.stringify(handIn)).toString(36)}-${Date.parse(handIn.savedAt).toString(36)}`;
      intake.received.push({ ...handIn, file, digest, version: JSON.parse(json).version });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const [name, number = ""] = STUDENT_IN_JSON.exec(String(json))?.slice(1).map(oneLine) ?? [];
      intake.refused.push({ file, reason: error.reason, student: name ? { name, number } : undefined });
    }
  }
  return intake;
}

export function folderOf({ file }: { file: string }): Folder | undefined {
  const [, name = "", participant] = MOODLE_FOLDER.exec(file) ?? [];
  return participant ? { name: oneLine(name.replaceAll("_", " ")), participant } : undefined;
}

function isZip({ name }: PackedFile): boolean {
  return /\.zip$/i.test(name);
}

function refusalAtSight(file: PackedFile, depth: number): string | undefined {
  if (isZip(file) && depth === 0) return undefined;
  if (file.size > LARGEST_HAND_IN) return "too_large";
  if (isZip(file)) return depth < DEEPEST_ZIP ? undefined : "nested_zip";
  return MAY_BE_A_HAND_IN.test(file.name) ? undefined : "not_a_hand_in";
}
