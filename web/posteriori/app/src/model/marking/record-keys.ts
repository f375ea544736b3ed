/** Which saved decisions are whose. They go to a row only when it is certain, and the rest wait for the teacher. */
import type { Student } from "../assignment/assignment";
import { type About, type Decisions, disagree, hasMarks } from "./decisions";
import type { Address, Markbook } from "./markbook";
import { finderAmong, groupBy, type Identity, type Line, nameOf, namesFit, numberOf } from "./names";
import { type Person, personOf, typedBy } from "./roll";
import { keyOf, type Sent, studentIn } from "./senders";

export interface Account extends Address {
  person: Person;
  /** Whether some unplaced decisions may be theirs. */
  isInDoubt: boolean;
}

export interface Unplaced {
  key: string;
  /** Whom they were about. */
  student: Identity;
  decisions: Decisions;
}

/** Somebody with a grade and no files keeps a row when the class list that had them goes. */
export function accountsOf(people: Person[], markbook: Markbook): { accounts: Account[]; unplaced: Unplaced[] } {
  const namesakes = groupBy(people, ({ student }) => nameOf(student));
  const accounts = new Map<Person, Account>();
  const open = (person: Person, about: About) => accounts.set(person, { person, keys: [], about, isInDoubt: false });
  for (const person of people) open(person, aboutOf(person, namesakes.get(nameOf(person.student))?.length !== 1));

  const mentions = people.flatMap((person) => mentionsOf(person).map((as) => ({ person, as, key: keyOf(as) })));
  const byKey = groupBy(mentions, ({ key }) => key);
  const byNumber = groupBy(mentions, ({ as }) => numberOf(as));
  // The release saved no more about a student than the key.
  const byKeyAlone = (key: string, { file }: Decisions) => {
    const { name, number } = studentIn(key);
    const fitting = byKey.get(key) ?? byNumber.get(number)?.filter(({ as }) => number && namesFit(as.name, name));
    const candidates = [...new Set(fitting?.map(({ person }) => person))];
    return candidates.length > 1 ? [countedByRelease(candidates, file)] : candidates;
  };
  const find = finderOf(people);
  const offList = new Map<string, Person>();
  const keepRow = (about: About, line: Line) => {
    const person = offList.get(line.id) ?? { ...personOf(line.id, []), student: line, doubts: ["off_list"] };
    if (!offList.has(line.id)) open(person, about);
    offList.set(line.id, person);
    return person;
  };

  const unplaced: Unplaced[] = [];
  const saved = markbook.decided().map((key) => ({ key, decisions: markbook.decisionsOn([key]) }));
  const changedAt = ({ decisions }: (typeof saved)[number]) => Date.parse(decisions.stamp?.changedAt ?? "") || 0;
  for (const { key, decisions } of saved.sort((one, other) => changedAt(other) - changedAt(one))) {
    const { about } = decisions;
    const student = about?.line ?? about?.typed[0] ?? studentIn(key);
    const found = about ? find(about) : byKeyAlone(key, decisions);
    const suspects = found.length ? found : people.filter((person) => mayBe(person, student));
    let owner = found.length === 1 ? found[0] : undefined;
    if (about?.line && about.typed.length + suspects.length === 0 && hasMarks(decisions)) {
      owner = keepRow(about, about.line);
    }
    const keys = owner && accounts.get(owner)?.keys;
    if (keys && !disagree(markbook.decisionsOn(keys), decisions)) keys.push(key);
    else if (hasMarks(decisions)) {
      unplaced.push({ key, student, decisions });
      for (const person of suspects) (accounts.get(person) as Account).isInDoubt = true;
    }
  }

  const taken = new Set(saved.map(({ key }) => key));
  for (const { person, key } of mentions) {
    const { keys } = accounts.get(person) as Account;
    if (keys.length > 0 || byKey.get(key)?.some((mention) => mention.person !== person)) continue;
    let free = key;
    while (taken.has(free)) free += "-";
    keys.push(free);
  }
  return { accounts: [...accounts.values()], unplaced };
}

/** The release's digest ends in the file's time, which no later format changes. */
export function isChosen({ digest }: Sent, chosen: string | undefined): boolean {
  return chosen !== undefined && digest.split("-").at(-1) === chosen.split("-").at(-1);
}

function aboutOf(person: Person, hasNamesake: boolean): About {
  const { id, listed, folder } = person;
  const { name = folder?.name, number = "", email } = listed ?? {};
  const participant = folder?.participant ?? listed?.participant;
  const typed = [...groupBy(typedBy(person), keyOf).values()].map(([first]) => first as Student);
  if (name === undefined) return { typed };
  return { line: { id, name, number, email, participant, hasNamesake, isListed: Boolean(listed?.number) }, typed };
}

/** Gives one person where the line and the files agree on one, and otherwise all that either points to. */
function finderOf(people: Person[]): (about: About) => Person[] {
  const lines = people.map((person) => {
    const participant = person.folder?.participant ?? person.listed?.participant;
    return { ...person.student, id: person.id, participant, person };
  });
  const findLine = finderAmong(lines);
  const senders = people.flatMap((person) => typedBy(person).map((as) => ({ person, as })));
  const byKey = groupBy(senders, ({ as }) => keyOf(as));
  const byNumber = groupBy([...senders, ...lines.map((as) => ({ person: as.person, as }))], ({ as }) => numberOf(as));
  const fitting = (student: Student) =>
    byNumber.get(numberOf(student))?.filter(({ as }) => numberOf(as) && namesFit(as.name, student.name)) ?? [];
  return ({ line, typed }) => {
    const byLine = line ? findLine(line).map(({ person }) => person) : [];
    const same = typed.flatMap((student) => byKey.get(keyOf(student)) ?? []);
    const byFiles = (same.length || byLine.length ? same : typed.flatMap(fitting)).map(({ person }) => person);
    const byBoth = byLine.filter((person) => byFiles.includes(person));
    return [...new Set(byBoth.length ? byBoth : [...byLine, ...byFiles])];
  };
}

function mayBe({ student }: Person, { name, email }: Identity): boolean {
  if (student.email && email) return student.email.toLowerCase() === email.toLowerCase();
  return namesFit(student.name, name);
}

/** The steadiest first. The last is one that nobody shares. */
function mentionsOf(person: Person): Student[] {
  const { senders, listed, id } = person;
  const inMoodle = [...senders.map(({ folder }) => folder), listed];
  return [
    ...inMoodle.flatMap((each) => (each?.participant ? { number: `P${each.participant}`, name: each.name } : [])),
    ...typedBy(person),
    ...(listed ? [listed, { number: "", name: listed.name }] : []),
    { number: "", name: id },
  ].filter(({ name, number }) => name || number);
}

/** The release gave two students with one number and one first name a single row, for the chosen or the newest file. */
function countedByRelease(people: Person[], chosen: string | undefined): Person {
  const newest = ({ files }: Person) => Date.parse(files[0]?.savedAt ?? "") || 0;
  const holder = people.find(({ files }) => files.some((file) => isChosen(file, chosen)));
  return holder ?? people.reduce((best, person) => (newest(person) > newest(best) ? person : best));
}
