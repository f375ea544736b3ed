/** All of a student's work as one zip file: see docs/formats.md. */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { MOST_FILE_BYTES, MOST_FILES, MOST_FOLDER_BYTES, myFiles } from "../../model/files/folder";
import { completed, isDecisions, isDerived } from "../../model/marking/decisions";
import { type Ask, bringIn } from "../../model/merging";
import { joinedRecords } from "../../model/practice/records";
import { addScript, isScript, listScripts, SCRIPT_KEY, unusedName } from "../../model/scripts";
import { download } from "../../platform/dom";
import { say } from "../../platform/messages";
import { announce, browserStore, load } from "../../platform/store";
import { markDownloaded } from "./leaving";
import { type Claim, claimedKeys, signedIn } from "./owners";

const FORMAT = "posteriori-work";
const VERSION = 2;
const MANIFEST = "work.json";
const FILES = "files/";
const MOST_BYTES = MOST_FOLDER_BYTES + MOST_FILE_BYTES;
/** Says where this browser was, which is nobody's work. */
const LOCAL_KEY = "playground/";

export interface Archive {
  values: [string, unknown][];
  files: [string, Uint8Array][];
}

/** Its message is for the reader. */
export class BadArchive extends Error {}

export async function downloadWork(claim: Claim = { student: signedIn() }): Promise<void> {
  const keys = claimedKeys(claim).filter((key) => !key.startsWith(LOCAL_KEY));
  const values = Object.fromEntries(keys.map((key) => [key, load(key)]));
  const entries = { [MANIFEST]: strToU8(JSON.stringify({ format: FORMAT, version: VERSION, values }, null, 1)) };
  const files: Record<string, Uint8Array> = {};
  for (const { name } of await myFiles.list()) {
    files[FILES + name] = new Uint8Array((await myFiles.read(name)) ?? new ArrayBuffer());
  }
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are ISO's.
  // Stored, not deflated: compressing 200 MB would freeze a phone's page.
  download(say("work.file_name", { today }), zipSync({ ...entries, ...files }, { level: 0 }), "application/zip");
  markDownloaded();
}

export async function readArchive(file: File): Promise<Archive> {
  let [bytes, count] = [0, 0];
  const withinLimits = ({ size, originalSize }: { size: number; originalSize: number }) => {
    bytes += Math.max(size, originalSize);
    if (bytes > MOST_BYTES || ++count > 2 * MOST_FILES) throw new BadArchive(say("work.too_large"));
    return true;
  };
  if (file.size > MOST_BYTES) throw new BadArchive(say("work.too_large"));
  try {
    const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), { filter: withinLimits });
    // Safari unpacks a download by itself, and zipping that folder again puts everything one level down.
    const root =
      Object.keys(entries)
        .sort((a, b) => a.length - b.length)
        .find((name) => name.endsWith(MANIFEST))
        ?.slice(0, -MANIFEST.length) ?? "";
    const { format, version, values } = JSON.parse(strFromU8(entries[root + MANIFEST] as Uint8Array));
    if (format !== FORMAT) throw new TypeError();
    if (version !== 1 && version !== VERSION) throw new BadArchive(say("work.other_version"));
    const files = Object.entries(entries).filter(([name]) => name.startsWith(root + FILES) && !name.endsWith("/"));
    return {
      values: Object.entries(values),
      files: files.map(([name, content]) => [name.slice((root + FILES).length), content]),
    };
  } catch (reason) {
    throw reason instanceof BadArchive ? reason : new BadArchive(say("work.not_an_archive", { name: file.name }));
  }
}

/**
 * Adds to what is here. A script or file whose name is taken comes in as a copy, and `ask` settles whatever else has
 * changed on both sides. Returns what could not be added, or undefined if the student backed out.
 */
export async function importArchive(archive: Archive, ask: Ask): Promise<string[] | undefined> {
  const values = archive.values.filter(([key]) => !key.startsWith(SCRIPT_KEY));
  if (!(await bringIn(browserStore, values, ask, reconcile))) return undefined;
  const here = listScripts();
  for (const [key, value] of archive.values) {
    if (key.startsWith(SCRIPT_KEY) && isScript(value) && !here.some(([, { code }]) => code === value.code)) {
      addScript(value, load(key) === undefined ? key : undefined);
    }
  }
  announce();
  const problems = [];
  for (const [name, content] of archive.files) {
    const free = await placeFor(name, content);
    if (!free) continue;
    const refusal = await myFiles.refusal(free, content.length);
    if (refusal) problems.push(say(refusal, { name }));
    else await myFiles.write(free, content.slice().buffer);
  }
  return problems;
}

/** Practice done on two devices joins, and so do marks that a teacher gave to different questions. */
function reconcile(here: unknown, incoming: unknown): [unknown, unknown] {
  const practice = joinedRecords(here, incoming);
  if (practice) return [practice, practice];
  if (isDecisions(here) && isDecisions(incoming)) return [completed(here, incoming), completed(incoming, here)];
  return [here, isDerived(here) ? here : incoming];
}

/** The first free name, or none if the file is here already, perhaps as a copy. */
async function placeFor(name: string, content: Uint8Array): Promise<string | undefined> {
  for (const taken: string[] = []; ; ) {
    const place = unusedName(name, taken);
    const existing = await myFiles.read(place);
    if (!existing) return place;
    if (existing.byteLength === content.length && new Uint8Array(existing).every((byte, at) => byte === content[at]))
      return undefined;
    taken.push(place);
  }
}
