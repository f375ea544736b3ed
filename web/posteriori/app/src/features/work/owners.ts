/** One browser may hold several people's assignment answers, and a teacher's marks. Each takes or clears only her own. */
import type { Student } from "../../model/assignment/assignment";
import { ANSWERS } from "../../model/assignment/drawer";
import { sortedByOwner } from "../../model/assignment/originals";
import { recall, remember } from "../../platform/preferences";
import { isUnsaved, savedKeys } from "../../platform/store";

export const MARKS = "teacher/";
const SIGNED_IN = "student";

export interface Claim {
  /** Whose answers to assignments are wanted. */
  student?: Student;
  isTeacher?: boolean;
}

/** Only this tab remembers her, so the next person at the computer is not taken for her. */
export function signIn(student: Student | undefined): void {
  remember(SIGNED_IN, JSON.stringify(student ?? null), "sessionStorage");
}

export function signedIn(): Student | undefined {
  return JSON.parse(recall(SIGNED_IN, "sessionStorage") ?? "null") ?? undefined;
}

/** Version 1 saved no name, so there the number alone decides. */
export function answersOf(student: Student): string[] {
  const { own, originals, nameless } = sortedByOwner(savedKeys(ANSWERS), student);
  return [...own, ...originals, ...nameless];
}

/** What could not be stored was written on this very page, so it is the reader's whatever its key. */
export function claimedKeys({ student, isTeacher = false }: Claim): string[] {
  const answers = new Set(student && answersOf(student));
  return savedKeys().filter((key) => {
    if (isUnsaved(key)) return true;
    return key.startsWith(ANSWERS) ? answers.has(key) : isTeacher || !key.startsWith(MARKS);
  });
}
