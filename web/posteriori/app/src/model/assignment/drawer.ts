/**
 * Where a student's answers to an assignment are saved: `assignment/ID/NUMBER/NAME/EXERCISE`. It takes both her number
 * and her name to open them, so a classmate who mistypes one finds nothing of hers.
 */
import { load, save } from "../../platform/store";
import { readWork } from "../exercise/work";
import { hash, nameWords, normalisedNumber, type Student } from "./assignment";

export const ANSWERS = "assignment/";
/** Version 1 kept here the last student to sign in, and had no NAME in its keys. */
export const LAST_STUDENT = `${ANSWERS}student`;

/** An answer of version 1 stays once it is copied, since a tab or an offline copy of that release hands in from it. */
interface Original {
  /** Whose drawer has the copy, and a hash of what was copied. */
  copied?: { to: string; as: number };
}

type Shelf = "own" | "originals" | "nameless" | "others";

export function drawerOf(assignmentId: string, student: Student): string {
  return `${ANSWERS}${assignmentId}/${normalisedNumber(student.number)}/${nameKey(student)}/`;
}

export function isSameNumber(one: Student, other: Student): boolean {
  return normalisedNumber(one.number) === normalisedNumber(other.number);
}

export function isSameStudent(one: Student, other: Student): boolean {
  return isSameNumber(one, other) && nameKey(one) === nameKey(other);
}

/** Of the keys that have her number: her own, those of version 1 that are hers or as yet nobody's, and other people's. */
export function sortedByOwner(keys: string[], student: Student): Record<Shelf, string[]> {
  const [number, name] = [normalisedNumber(student.number), nameKey(student)];
  const sorted: Record<Shelf, string[]> = { own: [], originals: [], nameless: [], others: [] };
  for (const key of keys) {
    const parts = key.split("/");
    if (!key.startsWith(ANSWERS) || parts[2] !== number) continue;
    const [owner, hers] =
      parts.length === 4 ? [load<Original>(key)?.copied?.to, sorted.originals] : [parts[3], sorted.own];
    (owner === undefined ? sorted.nameless : owner === name ? hers : sorted.others).push(key);
  }
  return sorted;
}

export function noteCopied(key: string, student: Student): void {
  const saved = load<Original>(key);
  if (saved) save(key, { ...saved, copied: { to: nameKey(student), as: hashOf(saved) } });
}

export function noteRenamed(key: string, student: Student): void {
  const saved = load<Original>(key);
  if (saved) save(key, { ...saved, copied: { ...saved.copied, to: nameKey(student) } });
}

export function isEditedSinceCopied(key: string): boolean {
  const saved = load<Original>(key);
  return saved?.copied?.as !== hashOf(saved);
}

function hashOf(saved: unknown): number {
  return hash(JSON.stringify(readWork(saved) ?? null));
}

/** The key that the same exercise of the same assignment has for this student. */
export function movedTo(student: Student, key: string): string {
  const parts = key.split("/");
  return drawerOf(parts[1] ?? "", student) + parts.at(-1);
}

/** The same for "SOUZA, Ana" and "Ana Souza". */
function nameKey({ name }: Student): string {
  return nameWords(name).sort().join("-");
}
