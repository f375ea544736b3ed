/** Sorts files by who sent them, before any class list is consulted. */
import { nameWords, type Student } from "../assignment/assignment";
import type { Stamp } from "../copies";
import { type Folder, folderOf, type Received, type Refused } from "./intake";
import { groupBy, nameOf, namesFit, numberOf } from "./names";
import type { State } from "./score";

/** A hand-in's marks without its answers, so that its student stays in the table once the file is closed. */
export interface Remembered {
  file: string;
  digest: string;
  /** The hand-in's format. */
  version: number;
  student: Student;
  savedAt: string;
  /** By exercise. A list takes a third of an object's room. */
  marks: Record<
    string,
    [hash: string, state: State, share: number, edits?: Stamp["edits"], slipKeys?: string[], markedBy?: string]
  >;
}

/** A hand-in that is open now, or what is remembered of one. */
export type Sent = Received | Remembered;

export interface Sender {
  /** Names the teacher's word on who this is. */
  id: string;
  folder?: Folder;
  /** As typed in the files, the fullest name first. */
  typed: Student[];
  files: Sent[];
  /** What they sent that is no hand-in for this assignment. */
  strays: Refused[];
}

/** The release named a student by number and first name alone, which is the start of this. */
export function keyOf(student: Student): string {
  return [numberOf(student), ...nameWords(student.name)].join("-");
}

/** What a key keeps of its student. */
export function studentIn(key: string): Student {
  const [number = "", ...words] = key.split("-");
  return { number, name: words.join(" ") };
}

/**
 * A folder of Moodle's is one sender. A loose file joins the only sender with its number and a name that fits, unless
 * the class list, whose names are `listed`, has both names.
 */
export function sendersOf(files: Sent[], strays: Refused[], listed: Set<string>): Sender[] {
  const senders: Sender[] = [];
  const byNumber = new Map<string, Set<Sender>>();
  const add = (sender: Sender, item: Sent | Refused) => {
    if ("reason" in item) sender.strays.push(item);
    else sender.files.push(item);
    const { student } = item;
    if (!student) return;
    if (!sender.typed.some((each) => keyOf(each) === keyOf(student))) sender.typed.push(student);
    byNumber.set(numberOf(student), (byNumber.get(numberOf(student)) ?? new Set()).add(sender));
  };
  const start = (id: string, folder?: Folder) => {
    senders.push({ id, folder, typed: [], files: [], strays: [] });
    return senders.at(-1) as Sender;
  };
  const fullness = ({ student }: Sent | Refused) => student?.name.length ?? 0;
  const items = [...files, ...strays].sort((one, other) => fullness(other) - fullness(one));
  const folders = groupBy(items, (item) => folderOf(item)?.participant);
  for (const [participant, inside] of folders) {
    if (!participant) continue;
    const sender = start(`P${participant}`, folderOf(inside[0] as Sent));
    for (const item of inside) add(sender, item);
  }
  for (const item of folders.get(undefined) ?? []) {
    const { student } = item;
    if (!student) continue;
    const isSame = (other: Student) => nameOf(other) === nameOf(student);
    const fits = (other: Student) =>
      namesFit(other.name, student.name) && !(listed.has(nameOf(other)) && listed.has(nameOf(student)));
    const peers = [...(byNumber.get(numberOf(student)) ?? [])];
    const fitting = peers.filter(({ typed: [fullest] }) => fullest && fits(fullest));
    const same = peers.filter(({ typed }) => typed.some(isSame));
    const own = same.find(({ folder }) => !folder || namesFit(folder.name, student.name)) ?? same[0];
    add(own ?? ((fitting.length === 1 && fitting[0]) || start(keyOf(student))), item);
  }
  return senders;
}
