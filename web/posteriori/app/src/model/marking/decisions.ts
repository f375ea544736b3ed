/** The teacher's marks and comments, as they are saved. */
import type { Student } from "../assignment/assignment";
import type { Stamp } from "../copies";
import type { Line } from "./names";

/** Whom some decisions are about, so that they find that student under another class list, or none. */
export interface About {
  line?: Line;
  /** How the student's files name them. */
  typed: Student[];
}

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
  about?: About;
  stamp?: Stamp;
}

export function hasMarks(decisions: Decisions): boolean {
  return marksIn(decisions).size > 0;
}

/** Whether joining them would lose a mark or a comment. */
export function disagree(one: Decisions, other: Decisions): boolean {
  const theirs = marksIn(other);
  return [...marksIn(one)].some(([name, value]) => theirs.has(name) && theirs.get(name) !== value);
}

/** `own` has the last word. A grade stays with the answers that it was given for. */
export function joined(own: Decisions, other: Decisions): Decisions {
  const rulings = { ...other.rulings };
  for (const [key, ruling] of Object.entries(own.rulings)) rulings[key] = { ...rulings[key], ...ruling };
  return { ...other, ...own, rulings, gradeFor: (own.grade === undefined ? other : own).gradeFor };
}

function marksIn({ grade, comment, rulings }: Decisions): Map<string, unknown> {
  const ruled = Object.entries(rulings).flatMap(([key, ruling]) =>
    Object.entries(ruling).map(([field, value]) => [`${key} ${field}`, value] as const),
  );
  return new Map([...Object.entries({ grade, comment }), ...ruled].filter(([, value]) => value !== undefined));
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
  // Two computers may know the student from different class lists, and either will do.
  const [about] = [own.about, other.about].sort((one, next) => (JSON.stringify(one) < JSON.stringify(next) ? -1 : 1));
  const rulings = sorted({ ...other.rulings, ...own.rulings });
  return sorted({ ...other, ...own, rulings, about, stamp: own.stamp });
}
