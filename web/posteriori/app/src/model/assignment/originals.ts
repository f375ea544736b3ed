/** Whose each saved answer is, where those of version 1 have no name in their keys. */
import { load, save } from "../../platform/store";
import { readWork } from "../exercise/work";
import { hash, normalisedNumber, type Student } from "./assignment";
import { ANSWERS, nameKey } from "./drawer";

/** An answer of version 1 stays once it is copied, since a tab or an offline copy of that release hands in from it. */
interface Original {
  /** Whose drawer has the copy, and a hash of what was copied. */
  copied?: { to: string; as: number };
}

type Shelf = "own" | "originals" | "nameless" | "others";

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
