/** Everybody who sent anything or is on the class list, each exactly once. */
import type { Student } from "../assignment/assignment";
import type { Listed } from "./class-list";
import { plain } from "./columns";
import type { Folder, Received, Refused } from "./intake";
import { byName, finderAmong, groupBy, type Identity, type Line, nameOf, namesFit, numberOf, pair } from "./names";
import { keyOf, type Sender, type Sent, sendersOf, studentIn } from "./senders";

export interface Person {
  /** Names them where the teacher says who a sender is. */
  id: string;
  /** As on the class list, or else as they typed it. */
  student: Identity;
  listed?: Listed;
  folder?: Folder;
  senders: Sender[];
  /** The newest first. */
  files: Sent[];
  /** Open files identical to one of `files`. */
  copies: Received[];
  strays: Refused[];
  /** Those of `files` that bear a classmate's name. */
  foreign: Sent[];
  /** A row that is not on the class list has the name of one that is, and the teacher has not said who it is. */
  hasTwin?: boolean;
  /** Each names a message. */
  doubts: ("shared_number" | "shared_name" | "other_number" | "not_listed" | "off_list")[];
}

/** By a sender's id, the id of the person that the teacher says it is, or "" for nobody else. */
export type Owners = Record<string, string>;

export function peopleOf(files: Sent[], strays: Refused[], classList: Listed[], owners: Owners = {}): Person[] {
  const senders = sendersOf(files, strays, new Set(classList.map(nameOf)));
  const lines = classList.map((listed) => ({ ...listed, isListed: true, listed, id: lineId(listed) }));
  const ids = new Set([...lines, ...senders].map(({ id }) => id));
  const findLine = finderAmong(lines);
  const told = (sender: Sender) => {
    const owner = owners[sender.id] ?? "";
    if (ids.has(owner)) return owner;
    // The teacher may have named a line of an earlier class list.
    const found = owner.startsWith("listed:") ? findLine(lineIn(owner)) : [];
    return found.length === 1 ? found[0]?.id : undefined;
  };
  const unsettled = senders.filter((sender) => !told(sender) && owners[sender.id] !== "");

  const lineOf = new Map<string, string>();
  // Moodle's word on who sent a file goes before the name typed in it.
  for (const nameIn of [(sender: Sender) => sender.folder?.name, (sender: Sender) => sender.typed[0]?.name]) {
    const taken = new Set(lineOf.values());
    const claims = unsettled.flatMap((sender) => {
      const [name, number] = [nameIn(sender), sender.typed[0]?.number ?? ""];
      if (name === undefined || lineOf.has(sender.id)) return [];
      return { id: sender.id, name, number, participant: sender.folder?.participant };
    });
    const free = lines.filter(({ id }) => !taken.has(id));
    for (const [claim, line] of pair(claims, free)) lineOf.set(claim.id, line.id);
  }
  const byId = new Map(senders.map((sender) => [sender.id, sender]));
  const ownerOf = (sender: Sender, passed: Sender[] = []): string => {
    const next = byId.get(told(sender) ?? "");
    if (next && !passed.includes(next)) return ownerOf(next, [...passed, sender]);
    return (next ? undefined : told(sender)) ?? lineOf.get(sender.id) ?? sender.id;
  };
  const groups = groupBy(senders, (sender) => ownerOf(sender));
  const people = lines.map(({ id, listed }) => personOf(id, groups.get(id) ?? [], listed));
  for (const { id } of lines) groups.delete(id);
  for (const [id, group] of groups) people.push(personOf(id, group));
  findForeignFiles(people);
  findTwins(people, owners);
  addDoubts(people, classList.length > 0);
  return people.sort(byName);
}

/** How they named themselves, leaving out a classmate's file. */
export function typedBy({ files, foreign, strays }: Person): Student[] {
  return [...files.filter((file) => !foreign.includes(file)), ...strays].flatMap(({ student }) => student ?? []);
}

function lineId(listed: Listed): string {
  return `listed:${keyOf(listed)}:${listed.email ?? ""}:${listed.participant ?? ""}`;
}

function lineIn(id: string): Line {
  const [, key = "", email, participant] = id.split(":");
  return { ...studentIn(key), id, email, participant };
}

export function personOf(id: string, senders: Sender[], listed?: Listed): Person {
  const all = senders.flatMap(({ files }) => files);
  const versions = [...groupBy(all, ({ digest }) => digest).values()];
  const open = versions.map((same) => same.filter((file) => "responses" in file));
  const files = versions.map((same, at) => open[at]?.[0] ?? (same[0] as Sent));
  files.sort((one, other) => Date.parse(other.savedAt) - Date.parse(one.savedAt));
  const folder = senders.find((sender) => sender.folder)?.folder;
  const typed = files[0]?.student ?? senders[0]?.typed[0];
  const student = {
    name: listed?.name || typed?.name || folder?.name || "",
    number: listed?.number || typed?.number || "",
    email: listed?.email,
    isListed: Boolean(listed?.number),
  };
  const [copies, strays] = [open.flatMap((same) => same.slice(1)), senders.flatMap((sender) => sender.strays)];
  return { id, student, listed, folder, senders, files, copies, strays, foreign: [], doubts: [] };
}

/** A nickname passes. A file in Bia's folder with the name of Ana, who is also here, does not. */
function findForeignFiles(people: Person[]): void {
  const names = people.map((person) => ({
    person,
    name: person.listed?.name || person.folder?.name || person.student.name,
  }));
  const first = (name: string) => plain(name).split(" ")[0];
  const byFirstName = groupBy(names, ({ name }) => first(name));
  for (const { person, name } of names) {
    if (!person.folder) continue;
    person.foreign = person.files.filter(({ student }) => {
      if (namesFit(student.name, name)) return false;
      return byFirstName.get(first(student.name))?.some((other) => namesFit(student.name, other.name));
    });
    if (person.foreign.length === 0) continue;
    person.student = { ...person.student, name, number: person.listed?.number || typedBy(person)[0]?.number || "" };
  }
}

/** As when a student hands in again after correcting her number. */
function findTwins(people: Person[], owners: Owners): void {
  for (const same of groupBy(people, ({ student }) => nameOf(student)).values()) {
    const listed = same.filter((person) => person.listed);
    const unplaced = same.filter(({ listed, files, id }) => !listed && files.length > 0 && owners[id] === undefined);
    if (listed.length > 0 && unplaced.length > 0) for (const person of [...listed, ...unplaced]) person.hasTwin = true;
  }
}

function addDoubts(people: Person[], hasList: boolean): void {
  const numbersOf = (person: Person) => new Set([person.student, ...typedBy(person)].map(numberOf).filter(Boolean));
  const uses = groupBy(
    people.flatMap((person) => [...numbersOf(person)]),
    (number) => number,
  );
  const namesakes = groupBy(people, ({ student }) => nameOf(student));
  for (const person of people) {
    const { listed, student, senders, doubts } = person;
    if (senders.length === 0) continue;
    const numbers = [...numbersOf(person)];
    if (numbers.some((number) => uses.get(number)?.length !== 1)) doubts.push("shared_number");
    else if (!listed && namesakes.get(nameOf(student))?.length !== 1) doubts.push("shared_name");
    if (listed?.number && numbers.length > 1) doubts.push("other_number");
    if (hasList && !listed) doubts.push("not_listed");
  }
}
