/** Whether two mentions are of one student, and the helpers that sort mentions. */
import { nameWords, normalisedNumber, type Student } from "../assignment/assignment";

export interface Identity extends Student {
  email?: string;
  participant?: string;
  /** Its number comes from a class list, so it is no typing slip. */
  isListed?: boolean;
}

/** A student as one class list, or a folder of Moodle's, had them. */
export interface Line extends Identity {
  id: string;
  hasNamesake?: boolean;
}

interface Rule {
  keyOf(identity: Identity): string | undefined;
  agree?(one: Identity, other: Identity): boolean;
}

/** The surest first. A number alone is not enough, as a student may have typed a classmate's. */
const RULES: Rule[] = [
  { keyOf: ({ participant }) => participant },
  { keyOf: ({ email }) => email?.toLowerCase() },
  { keyOf: numberOf, agree: (one, other) => namesFit(one.name, other.name) },
  { keyOf: nameOf, agree: mayShareNumber },
  {
    keyOf: ({ name }) => (nameWords(name).length > 1 ? nameWords(name)[0] : undefined),
    agree: (one, other) => namesFit(one.name, other.name) && mayShareNumber(one, other),
  },
  { keyOf: numberOf, agree: (one, other) => !one.name || !other.name || shareWord(one.name, other.name) },
];

/** Pairs each of `these` with at most one of `those`, and never picks between two that fit equally well. */
export function pair<This extends Identity, That extends Identity>(these: This[], those: That[]): Map<This, That> {
  const pairs = new Map<This, That>();
  const free = new Set(those);
  for (const { keyOf, agree = () => true } of RULES) {
    const left = these.filter((one) => !pairs.has(one));
    if (left.length === 0) break;
    const byKey = groupBy([...free], keyOf);
    const fitting = left.flatMap((one) => {
      const others = (keyOf(one) && byKey.get(keyOf(one))) || [];
      return others.filter((other) => agree(one, other)).map((other) => ({ one, other }));
    });
    const [ofThis, ofThat] = [groupBy(fitting, ({ one }) => one), groupBy(fitting, ({ other }) => other)];
    for (const { one, other } of fitting) {
      if (ofThis.get(one)?.length !== 1 || ofThat.get(other)?.length !== 1) continue;
      pairs.set(one, other);
      free.delete(other);
    }
  }
  return pairs;
}

/**
 * Finds a line of an earlier class list among `lines`. Unlike `pair` it cannot see the rest of that class, so a name
 * alone counts only if it is the same, and nobody else's in either.
 */
export function finderAmong<Found extends Line>(lines: Found[]): (line: Line) => Found[] {
  const emailOf = ({ email }: Identity) => email?.toLowerCase();
  const fit = (one: Line, other: Line) => !one.name || !other.name || namesFit(one.name, other.name);
  const namesakes = groupBy(lines, nameOf);
  const isOnlyOne = (one: Line, other: Line) =>
    !one.hasNamesake &&
    namesakes.get(nameOf(one))?.length === 1 &&
    [emailOf, numberOf].every((of) => !of(one) || !of(other) || of(one) === of(other));
  const rules: [(line: Line) => string | undefined, typeof fit][] = [
    [({ id }) => id, fit],
    [({ participant }) => participant, fit],
    [emailOf, fit],
    [numberOf, fit],
    [nameOf, isOnlyOne],
  ];
  const indexes = rules.map(([keyOf, agree]) => ({ keyOf, agree, byKey: groupBy(lines, keyOf) }));
  return (line) => {
    let found: Found[] = [];
    for (const { keyOf, agree, byKey } of indexes) {
      const fitting = ((keyOf(line) && byKey.get(keyOf(line))) || []).filter((other) => agree(line, other));
      const narrowed = found.length ? fitting.filter((other) => found.includes(other)) : fitting;
      if (narrowed.length) found = narrowed;
      if (found.length === 1) break;
    }
    return found;
  };
}

/** Whether one is the other with words left out or cut to an initial. A single word must be the first name. */
export function namesFit(one: string, other: string): boolean {
  const [short = [], long = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  if (short.length < 2) return short.length === 1 && short[0] === long[0];
  const isSame = (word: string, each: string) => word === each || word === each[0] || word[0] === each;
  return short.every((word) => long.some((each) => isSame(word, each)));
}

export function numberOf({ number }: Student): string {
  return normalisedNumber(number);
}

/** The same for "SOUZA, Ana" and "Ana Souza". */
export function nameOf({ name }: Student): string {
  return nameWords(name).sort().join(" ");
}

const { compare } = new Intl.Collator("pt-BR", { numeric: true });

export function byName(one: { student: Student }, other: { student: Student }): number {
  return compare(one.student.name, other.student.name);
}

export function groupBy<Member, Key>(members: Member[], keyOf: (member: Member) => Key): Map<Key, Member[]> {
  const groups = new Map<Key, Member[]>();
  for (const member of members) {
    const key = keyOf(member);
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return groups;
}

function mayShareNumber(one: Identity, other: Identity): boolean {
  return !(one.isListed && other.isListed && one.number && other.number) || numberOf(one) === numberOf(other);
}

/** A first name in common is not enough: it is how two students come to be taken for one. */
function shareWord(one: string, other: string): boolean {
  const [words, others] = [wordsOf(one), wordsOf(other)];
  return words.some((word, at) => others.includes(word) && (at > 0 || word !== others[0]));
}

function wordsOf(name: string): string[] {
  return nameWords(name).filter((word) => !/^(e|d[aeo]s?)$/.test(word));
}
