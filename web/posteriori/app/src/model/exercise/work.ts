/** A student's work on one exercise, as it is saved and handed in: see docs/formats.md. */
import { checkedList, checkedText, fieldsOf, Refusal } from "../assignment/assignment";
import { checkedStamp, type Stamp, stamped } from "../copies";
import type { Answer, Exercise } from "./data";
import { type Rules, VERDICTS, type Verdict } from "./marking";

const VERSION = 2;

/** One check of a readable answer. */
export interface Attempt {
  at: string;
  /** "ungraded" while feedback is closed, since the student can read what is saved. */
  verdict: Verdict;
  variant: number;
  /** The keys of its known mistakes. */
  slips?: string[];
  /** A hint or the solution had been seen. */
  helped?: true;
}

/** The part of the work that is handed in. */
export interface Effort {
  /** Of the exercise as it was when the answer was last changed or checked. */
  fingerprint: string;
  /** Saved as it is typed, checked or not. */
  answer?: Answer;
  /** In an assignment, what the answer was given to: see seen.ts. */
  figures?: string;
  /** Of the answer. */
  stamp?: Stamp;
  rules?: Rules;
  /** Also counts those of version 1, which are not in `history`. */
  attempts: number;
  history: Attempt[];
  /** How many hints of this variant have been seen. */
  hints: number;
  solutionSeen: boolean;
  /** The code in "Solve in Python". */
  scratch?: string;
  scratchStamp?: Stamp;
}

export interface Work extends Effort {
  version: number;
  variant: number;
  /** Stays true once a check has been right. Never set while feedback is closed. */
  solved: boolean;
}

export function blankWork(fingerprint: string, variant: number): Work {
  return workFrom({ fingerprint, attempts: 0, history: [], hints: 0, solutionSeen: false }, variant);
}

export function workFrom(effort: Effort, variant: number, solved = false): Work {
  return { version: VERSION, ...effort, variant, solved };
}

/** `fingerprint` is that of the exercise on show. Only answering takes it up, so a "changed" warning stays until then. */
export function withAnswer(work: Work, answer: Answer | undefined, fingerprint: string, variant: number): Work {
  const isSame = JSON.stringify([answer, fingerprint, variant]) === JSON.stringify(givenIn(work));
  return isSame ? work : { ...work, answer, fingerprint, variant, rules: undefined, stamp: stamped(work.stamp) };
}

/** An answer, with the question that it was given to. */
export function givenIn({ answer, fingerprint, variant }: Work): [Answer | undefined, string, number] {
  return [answer, fingerprint, variant];
}

export function withScratch(work: Work, scratch: string): Work {
  return scratch === work.scratch ? work : { ...work, scratch, scratchStamp: stamped(work.scratchStamp) };
}

export function withAttempt(work: Work, verdict: Verdict, slips: string[] = []): Work {
  const attempt = { at: new Date().toISOString(), verdict, variant: work.variant };
  const history = [...work.history, { ...attempt, ...details(slips, work.hints > 0 || work.solutionSeen) }];
  return { ...work, history, attempts: work.attempts + 1, solved: work.solved || verdict === "right" };
}

/** Each attempt once, the oldest first. */
export function joinedAttempts(...lists: Attempt[][]): Attempt[] {
  // A written answer's attempt is "ungraded" until the student judges it, so the judged copy goes in last.
  const all = lists.flat();
  const attempts = new Map([...all, ...all.filter(({ verdict }) => verdict !== "ungraded")].map((it) => [it.at, it]));
  return [...attempts.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

/** The student's own verdict on a written answer goes to the attempt that she has just made. */
export function withJudgement(work: Work, isRight: boolean): Work {
  const verdict: Verdict = isRight ? "right" : "wrong";
  const history = work.history.map((attempt) => (attempt === work.history.at(-1) ? { ...attempt, verdict } : attempt));
  return { ...work, history, solved: work.solved || isRight };
}

/** Starts again on other figures. The scratch code stays, and its lines that set the old figures now set the new. */
export function withNumbers(work: Work, exercise: Exercise, variant: number): Work {
  const fresh = { ...withAnswer(work, undefined, exercise.fingerprint, variant), hints: 0, solutionSeen: false };
  if (work.scratch === undefined) return fresh;
  const givens = (index: number) => exercise.variants[index]?.givens.split("\n") ?? [];
  const [before, after] = [givens(work.variant), givens(variant)];
  const lines = work.scratch.split("\n").map((line) => after[before.indexOf(line)] ?? line);
  return withScratch(fresh, lines.join("\n"));
}

/** Whether every part has an answer. */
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

/** Whether any part has. */
export function hasContent(answer: Answer | undefined): boolean {
  return answer?.kind === "number" ? answer.typed.some((typed) => typed.trim()) : isAnswered(answer);
}

/** Saved work of any version, or undefined if the value is something else. */
export function readWork(value: unknown): Work | undefined {
  try {
    const { version = 1, variant, solved } = fieldsOf(value);
    return workFrom(checkedEffort(value, checkedInteger(version)), checkedInteger(variant), solved === true);
  } catch {
    return undefined;
  }
}

/** Throws a Refusal. `version` is that of the saved work or the hand-in. */
export function checkedEffort(value: unknown, version: number): Effort {
  const fields = fieldsOf(value);
  const { answer, figures, scratch, history = [] } = fields;
  if (!Array.isArray(history)) throw new Refusal("damaged");
  return {
    fingerprint: checkedText(fields.fingerprint),
    answer: answer === undefined ? undefined : checkedAnswer(answer),
    figures: figures === undefined ? undefined : checkedText(figures),
    stamp: checkedStamp(fields.stamp),
    rules: answer !== undefined && (version === 1 || fields.rules === 1) ? 1 : undefined,
    attempts: checkedInteger(fields.attempts),
    history: history.map(checkedAttempt),
    hints: checkedInteger(fields.hints),
    solutionSeen: fields.solutionSeen === true,
    scratch: scratch === undefined ? undefined : checkedText(scratch),
    scratchStamp: checkedStamp(fields.scratchStamp),
  };
}

export function checkedAttempt(value: unknown): Attempt {
  const fields = fieldsOf(value);
  const verdict = VERDICTS.find((known) => known === fields.verdict);
  if (!verdict) throw new Refusal("damaged");
  const slips = checkedList(fields.slips ?? []).map((key) => checkedText(key));
  const attempt = { at: checkedTime(fields.at), verdict, variant: checkedInteger(fields.variant) };
  return { ...attempt, ...details(slips, fields.helped === true) };
}

/** Left out when empty, since a learning platform has little room for attempts. */
function details(slips: string[], helped: boolean): Pick<Attempt, "slips" | "helped"> {
  return { ...(slips.length > 0 && { slips }), ...(helped && { helped }) };
}

export function checkedTime(value: unknown): string {
  const time = checkedText(value, 40);
  if (Number.isNaN(Date.parse(time))) throw new Refusal("damaged");
  return time;
}

function checkedAnswer(value: unknown): Answer {
  const { kind, typed, language, position, code, text, steps } = fieldsOf(value);
  switch (kind) {
    case "number":
      return { kind, typed: checkedList(typed).map((each) => checkedText(each)), language: checkedText(language, 20) };
    case "choice":
      return { kind, position: checkedInteger(position) };
    case "code":
      return { kind, code: checkedText(code) };
    case "written":
      return { kind, text: checkedText(text) };
    case "proof":
      return { kind, steps: checkedList(steps).map(checkedInteger) };
    default:
      throw new Refusal("damaged");
  }
}

export function checkedInteger(value: unknown): number {
  if (!Number.isSafeInteger(value)) throw new Refusal("damaged");
  return value as number;
}
