/** The teacher's marks and comments, as they are saved. */
import type { Stamp } from "../copies";

/** What the teacher decided about one answer. */
export interface Ruling {
  /** Of the exercise's points, from 0 to 1, so that it survives a change of points. */
  share?: number;
  comment?: string;
}

/** What the teacher decided about one student. An answer's key is its exercise and a hash of it. */
export interface Decisions {
  /** By answer: a ruling never passes to an answer that the teacher has not seen. */
  rulings: Record<string, Ruling>;
  /** The answers that lost where the student's files differ. */
  setAside?: string[];
  /** The release chose among whole files: this is the digest of the one that counts. */
  file?: string;
  /** The digests of files that bear another name, and count all the same. */
  vouchedFor?: string[];
  grade?: number;
  /** The answers that `grade` was given for. The release did not record them. */
  gradeFor?: string[];
  comment?: string;
  stamp?: Stamp;
}

export function isDecisions(saved: unknown): saved is Decisions {
  return typeof saved === "object" && saved !== null && "rulings" in saved;
}

/** What is remembered of a student's file is nobody's work, so either of two copies will do. */
export function isDerived(saved: unknown): boolean {
  return typeof saved === "object" && saved !== null && "file" in saved && ("marks" in saved || "reason" in saved);
}

/**
 * `own` with whatever only `other` has decided. Two copies so completed are equal unless they truly disagree, as they
 * do not when one question was marked on each of two computers.
 */
export function completed(own: Decisions, other: Decisions): Decisions {
  const sorted = <Fields extends object>(fields: Fields) =>
    Object.fromEntries(Object.entries(fields).sort(([one], [next]) => (one < next ? -1 : 1))) as Fields;
  return sorted({ ...other, ...own, rulings: sorted({ ...other.rulings, ...own.rulings }), stamp: own.stamp });
}
