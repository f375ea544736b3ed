/** What is saved of a student's work on one exercise. */
import { load } from "../../platform/store";
import type { Answer } from "./data";

export interface Work {
  /** Of the exercise as it was when this was last saved. */
  fingerprint: string;
  variant: number;
  /** Saved as it is typed, checked or not. */
  answer?: Answer;
  /** Checks of a readable answer. */
  attempts: number;
  /** How many hints of this variant have been seen. */
  hints: number;
  solutionSeen: boolean;
  /** Stays true once a check has been right. Never set while feedback is closed. */
  solved: boolean;
  /** The code in "Solve in Python". */
  scratch?: string;
}

/** Where a lesson keeps its work. An assignment uses keys of its own. */
export function practiceKey(id: string): string {
  return `exercise:${id}`;
}

export function isSolved(id: string): boolean {
  return load<Work>(practiceKey(id))?.solved === true;
}

export function isAnswered(answer: Answer | undefined): boolean {
  switch (answer?.kind) {
    case "number":
      return answer.typed.every((typed) => typed.trim());
    case "choice":
      return answer.position >= 0;
    case "code":
      return answer.code.trim() !== "";
    case "written":
      return answer.text.trim() !== "";
    case "proof":
      return answer.steps.length > 0;
    default:
      return false;
  }
}
