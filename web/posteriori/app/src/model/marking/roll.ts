/** Who handed in: duplicates, doubtful identities, and who on the class list is missing. */
import { nameWords, normalisedNumber, type Student } from "../assignment/assignment";
import type { Received } from "./intake";

export interface Person {
  /** Names their saved marks. The first name is part of it, so two students who typed one number both keep a row. */
  key: string;
  /** The newest first. */
  files: Received[];
  /** Files identical to one of `files`. */
  copies: Received[];
  /** Each names a message. */
  doubts: ("shared_number" | "shared_name" | "other_number" | "not_listed")[];
}

export function peopleOf(received: Received[], classList: Student[]): { people: Person[]; missing: Student[] } {
  const groups = groupBy(received, ({ student }) => `${numberOf(student)}-${nameWords(student.name)[0] ?? ""}`);
  const people = [...groups].map(([key, files]): Person => {
    const versions = [...groupBy(files, ({ digest }) => digest).values()];
    const distinct = versions.flatMap((same) => same.slice(0, 1));
    distinct.sort((one, other) => Date.parse(other.savedAt) - Date.parse(one.savedAt));
    return { key, files: distinct, copies: versions.flatMap((same) => same.slice(1)), doubts: [] };
  });
  const byNumber = groupBy(people, (person) => numberOf(studentOf(person)));
  const byName = groupBy(people, (person) => nameOf(studentOf(person)));
  for (const person of people) {
    const student = studentOf(person);
    if (byNumber.get(numberOf(student))?.length !== 1) person.doubts.push("shared_number");
    else if (byName.get(nameOf(student))?.length !== 1) person.doubts.push("shared_name");
  }
  const { compare } = new Intl.Collator("pt-BR", { numeric: true });
  people.sort((one, other) => compare(studentOf(one).name, studentOf(other).name));
  return { people, missing: classList.length ? callRoll(people, byNumber, classList) : [] };
}

export function studentOf(person: Person): Student {
  return (person.files[0] as Received).student;
}

export function groupBy<Member, Key>(members: Member[], keyOf: (member: Member) => Key): Map<Key, Member[]> {
  const groups = new Map<Key, Member[]>();
  for (const member of members) {
    const key = keyOf(member);
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return groups;
}

/** Matches by number, then by name, and gives those left over. Adds to the people's doubts. */
function callRoll(people: Person[], byNumber: Map<string, Person[]>, classList: Student[]): Student[] {
  const listedNumbers = new Set(classList.map(numberOf));
  const unanswered = new Set(classList.filter((student) => !byNumber.has(numberOf(student))));
  const byName = groupBy([...unanswered], nameOf);
  const byFirstName = groupBy([...unanswered], ({ name }) => nameWords(name)[0]);
  const strangers = people.filter((person) => !listedNumbers.has(numberOf(studentOf(person))));
  // Longer names first: "Ana Lima Souza" should not lose her line to "Ana Souza".
  strangers.sort((one, other) => studentOf(other).name.length - studentOf(one).name.length);
  for (const person of strangers) {
    const typed = nameWords(studentOf(person).name);
    const isFree = (listed: Student) => unanswered.has(listed);
    const isShortFor = ({ name }: Student) => typed.length > 1 && typed.every((word) => nameWords(name).includes(word));
    const exact = byName.get(nameOf(studentOf(person)))?.filter(isFree) ?? [];
    const matches = exact.length ? exact : (byFirstName.get(typed[0])?.filter(isFree).filter(isShortFor) ?? []);
    const match = matches.length === 1 ? matches[0] : undefined;
    if (match) unanswered.delete(match);
    if (!match || match.number) person.doubts.push(match ? "other_number" : "not_listed");
  }
  return [...unanswered];
}

function numberOf(student: Student): string {
  return normalisedNumber(student.number);
}

/** The same for "SOUZA, Ana" and "Ana Souza". */
function nameOf(student: Student): string {
  return nameWords(student.name).sort().join(" ");
}
