/** Which saved decisions are whose. A key is a number and a name, and a student's spelling of them may vary. */
import type { Student } from "../assignment/assignment";
import type { Markbook } from "./markbook";
import { groupBy, namesFit, numberOf } from "./names";
import { type Person, typedBy } from "./roll";
import { keyOf, type Sent } from "./senders";

/** Each person's keys: those that hold decisions, or else one that is nobody else's. */
export function recordKeys(people: Person[], markbook: Markbook): Map<Person, string[]> {
  const mentions = people.flatMap((person) => mentionsOf(person).map((as) => ({ person, as, key: keyOf(as) })));
  const byKey = groupBy(mentions, ({ key }) => key);
  const byNumber = groupBy(mentions, ({ as }) => numberOf(as));
  const keys = new Map(people.map((person): [Person, string[]] => [person, []]));
  for (const key of markbook.decided()) {
    const [number = "", ...words] = key.split("-");
    const fitting =
      byKey.get(key) ?? byNumber.get(number)?.filter(({ as }) => number && namesFit(as.name, words.join(" ")));
    const candidates = [...new Set(fitting?.map(({ person }) => person))];
    const owner =
      candidates.length > 1 ? countedByRelease(candidates, markbook.decisionsOn([key]).file) : candidates[0];
    if (owner) keys.get(owner)?.push(key);
  }
  for (const { person, key } of mentions) {
    const isTheirsAlone = byKey.get(key)?.every((mention) => mention.person === person);
    if (isTheirsAlone && keys.get(person)?.length === 0) keys.get(person)?.push(key);
  }
  return keys;
}

/** The release's digest ends in the file's time, which no later format changes. */
export function isChosen({ digest }: Sent, chosen: string | undefined): boolean {
  return chosen !== undefined && digest.split("-").at(-1) === chosen.split("-").at(-1);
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
function countedByRelease(people: Person[], chosen: string | undefined): Person | undefined {
  const newest = ({ files }: Person) => Date.parse(files[0]?.savedAt ?? "") || 0;
  const holder = people.find(({ files }) => files.some((file) => isChosen(file, chosen)));
  return holder ?? people.reduce((best, person) => (newest(person) > newest(best) ? person : best));
}
