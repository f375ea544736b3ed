/** What an answer earns, and the grade that answers add up to. It knows nothing of files, storage or the teacher. */
import type { Response } from "../assignment/hand-in";
import type { Exercise } from "../exercise/data";
import { type CodeRun, type Mark, markAnswer, markCode, readsTwoWays } from "../exercise/marking";
import { hasContent } from "../exercise/work";

export const TOP_GRADE = 10;

export interface Task {
  /** Its place in the assignment, from 1. */
  place: number;
  exercise: Exercise;
  points: number;
}

/** These wait for a run of the code, for the teacher, or for a file that was closed to be opened again. */
const WAITING = ["queued", "not_run", "written", "changed", "two_ways", "closed"] as const;
export type State = "blank" | "right" | "partial" | "mistake" | "wrong" | "unreadable" | (typeof WAITING)[number];

/** "not_run": Python started but gave no result, as when a library could not be downloaded. */
export type Run = CodeRun | "not_run";

export interface Score {
  state: State;
  /** Of the exercise's points, from 0 to 1. While the answer waits, what it has earned so far. */
  share: number;
  mark?: Mark;
}

export function isWaiting(state: State): boolean {
  return WAITING.some((waiting) => waiting === state);
}

/** Code is "queued" until its `run` is given. */
export function scoreOf(
  exercise: Exercise,
  variant: number,
  response?: Pick<Response, "answer" | "rules">,
  run?: Run,
): Score {
  const answer = response?.answer;
  if (!answer || !hasContent(answer)) return { state: "blank", share: 0 };
  let mark: Mark;
  if (exercise.kind === "code" && answer.kind === "code") {
    if (!run || run === "not_run") return { state: run ?? "queued", share: 0 };
    mark = markCode(exercise, run, response.rules);
  } else mark = markAnswer(exercise, variant, answer, response.rules);
  if (mark.verdict === "ungraded") return { state: "written", share: 0 };
  const parts = mark.fields ?? [mark];
  const share = parts.filter(({ verdict }) => verdict === "right").length / parts.length;
  if (readsTwoWays(mark)) return { state: "two_ways", mark, share };
  const verdict = exercise.kind === "code" && mark.verdict === "unreadable" ? "wrong" : mark.verdict;
  return { state: share > 0 && share < 1 ? "partial" : verdict, mark, share };
}

/** The weighted mean of shares from 0 to 1, on a scale from 0 to `top`. */
export function gradeOf(parts: { share: number; weight: number }[], top = TOP_GRADE): number {
  const most = parts.reduce((sum, { weight }) => sum + weight, 0);
  return most && (top * parts.reduce((sum, { share, weight }) => sum + share * weight, 0)) / most;
}
