/**
 * Where a student's answers to an assignment are saved: `assignment/ID/NUMBER/NAME/EXERCISE`. It takes both her number
 * and her name to open them, so a classmate who mistypes one finds nothing of hers.
 */
import { nameWords, normalisedNumber, type Student } from "./assignment";

export const ANSWERS = "assignment/";
/** Version 1 kept here the last student to sign in, and had no NAME in its keys. */
export const LAST_STUDENT = `${ANSWERS}student`;

export function drawerOf(assignmentId: string, student: Student): string {
  return `${ANSWERS}${assignmentId}/${normalisedNumber(student.number)}/${nameKey(student)}/`;
}

export function isSameNumber(one: Student, other: Student): boolean {
  return normalisedNumber(one.number) === normalisedNumber(other.number);
}

export function isSameStudent(one: Student, other: Student): boolean {
  return isSameNumber(one, other) && nameKey(one) === nameKey(other);
}

/** The key that the same exercise of the same assignment has for this student. */
export function movedTo(student: Student, key: string): string {
  const parts = key.split("/");
  return drawerOf(parts[1] ?? "", student) + parts.at(-1);
}

/** The same for "SOUZA, Ana" and "Ana Souza". */
export function nameKey({ name }: Student): string {
  return nameWords(name).sort().join("-");
}
