/** One browser may hold several people's assignment answers, and a teacher's marks. They move only when asked for. */
import { normalisedNumber } from "../../model/assignment/assignment";
import { isUnsaved, savedKeys } from "../../platform/store";

export const ANSWERS = "assignment/";
export const MARKS = "teacher/";

export interface Claim {
  /** The registration number whose answers are wanted, as typed. */
  number?: string;
  isTeacher?: boolean;
}

export function answersOf(number: string): string[] {
  const wanted = normalisedNumber(number);
  return savedKeys(ANSWERS).filter((key) => key.split("/")[2] === wanted);
}

/** What could not be stored was written on this very page, so it is the reader's whatever its key. */
export function claimedKeys({ number = "", isTeacher = false }: Claim): string[] {
  const answers = new Set(answersOf(number));
  return savedKeys().filter((key) => {
    if (isUnsaved(key)) return true;
    return key.startsWith(ANSWERS) ? answers.has(key) : isTeacher || !key.startsWith(MARKS);
  });
}
