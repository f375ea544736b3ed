/** From an answer and an exercise's data to a verdict. No DOM, and no statistics: it only looks ranges up. */

import {
  type Accepted,
  type Answer,
  type ChoiceExercise,
  type CodeExercise,
  type Exercise,
  type FieldMarking,
  type NumberExercise,
  type Plain,
  type ProofExercise,
  type Range,
  type Unit,
  variantOf,
} from "./data";
import { fits, readNumber, wrongForm } from "./reading";

/** "ungraded" is a written answer, which a person must judge. */
export const VERDICTS = ["right", "wrong", "mistake", "unreadable", "ungraded"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** 1 marks an answer given to the first release, which keeps the allowances that it was given under. */
export type Rules = 1 | undefined;

const RELEASE_SHARE = { typed: 1e-8, returned: 1.01e-6 };

export interface Mark {
  verdict: Verdict;
  /** Positions in the exercise's `slips`. */
  slips: number[];
  /** Why, when no slip says it: the key of a message, and its values. */
  note?: { key: string; values: Record<string, string | number> };
  /** What the error in a student's code means, in the page's language. */
  advice?: string;
  /** It is unreadable because it could mean two things. */
  isAmbiguous?: boolean;
  /** A number exercise's mark for each field. */
  fields?: Mark[];
}

/** What came of running a student's code on an exercise's `calls`. */
export type CodeRun =
  | { status: "returned"; values: Plain[] }
  | { status: "failed"; call: string; error: string; advice?: string }
  | { status: "missing" | "timeout" | "crashed" };

/** Marks any answer but code, which must be run first: see `markCode`. An answer of the wrong shape is unreadable. */
export function markAnswer(exercise: Exercise, variant: number, answer: Answer | undefined, rules?: Rules): Mark {
  if (exercise.kind === "number" && answer?.kind === "number" && Array.isArray(answer.typed)) {
    return markNumber(exercise, variant, answer.typed, answer.language, rules);
  }
  if (exercise.kind === "choice" && answer?.kind === "choice") return markChoice(exercise, variant, answer.position);
  if (exercise.kind === "proof" && answer?.kind === "proof" && Array.isArray(answer.steps)) {
    return markProof(exercise, answer.steps);
  }
  if (exercise.kind === "written" && answer?.kind === "written" && typeof answer.text === "string") {
    if (answer.text.trim()) return plainly("ungraded");
  }
  return noted("unreadable", "empty");
}

/** Whether some field could mean two things, so that only a person can mark it. */
export function readsTwoWays(mark: Mark): boolean {
  return (mark.fields ?? [mark]).some((field) => field.isAmbiguous);
}

/** What a mark's known mistakes are stored as. */
export function keysOfSlips(exercise: Exercise, mark?: Mark): string[] {
  return (mark?.slips ?? []).flatMap((index) => exercise.slips[index]?.key ?? []);
}

export function markCode(exercise: CodeExercise, run: CodeRun, rules?: Rules): Mark {
  if (run.status === "timeout") return noted("wrong", "timeout", { seconds: exercise.seconds });
  if (run.status === "missing") return noted("unreadable", "no_function", { name: exercise.function });
  if (run.status === "failed") {
    const { advice, ...failure } = run;
    return { ...noted(run.call ? "wrong" : "unreadable", run.call ? "call_failed" : "code_failed", failure), advice };
  }
  if (run.status !== "returned") return noted("wrong", "crashed");
  const { right, slips } = variantOf(exercise, 0);
  const failed = right.accept.findIndex((accepted, call) => !accepts(accepted, run.values[call], rules));
  if (failed < 0) return plainly("right");
  const slip = slips.findIndex((outcome) => accepts(outcome.accept, run.values));
  if (slip >= 0) return { verdict: "mistake", slips: [slip] };
  const returned = run.values[failed] ?? null;
  return noted("wrong", returned === null ? "returned_nothing" : "returned_other", {
    call: exercise.calls[failed] ?? "",
    returned: asPython(returned).slice(0, 300),
    expected: asPython(right.values[failed] ?? null).slice(0, 300),
  });
}

function markNumber(exercise: NumberExercise, variant: number, typed: string[], language: string, rules: Rules): Mark {
  const fields = variantOf(exercise, variant).fields.map((marking, index) =>
    markField(marking, exercise.fields[index]?.unit ?? "number", String(typed[index] ?? ""), language, rules),
  );
  const worstFirst: Verdict[] = ["unreadable", "mistake", "wrong"];
  const verdict = worstFirst.find((worst) => fields.some((field) => field.verdict === worst)) ?? "right";
  return { verdict, slips: fields.flatMap((field) => field.slips), fields };
}

function markField(marking: FieldMarking, unit: Unit, typed: string, language: string, rules: Rules): Mark {
  const reading = readNumber(typed, language, unit);
  if (reading.status !== "read") {
    return { ...noted("unreadable", reading.status), isAmbiguous: reading.status === "ambiguous" };
  }
  const form = rules === 1 ? undefined : wrongForm(typed, unit);
  if (form) return { ...noted("unreadable", form), isAmbiguous: true };
  const { value } = reading;
  if (within(marking.right, value, rules === 1 ? RELEASE_SHARE.typed : 0)) return plainly("right");
  const slips = marking.slips.filter(({ range }) => within(range, value)).map(({ slip }) => slip);
  if (slips.length) return { verdict: "mistake", slips };
  if (!fits(value, unit)) return noted("wrong", `not_a_${unit}`);
  if (marking.near.some((range) => within(range, value))) return noted("wrong", "near", { digits: marking.digits });
  return plainly("wrong");
}

function markChoice(exercise: ChoiceExercise, variant: number, position: number): Mark {
  const { order, right } = variantOf(exercise, variant);
  const option = Number.isInteger(position) ? order[position] : undefined;
  if (option === undefined) return noted("unreadable", "empty");
  return option === right ? plainly("right") : { verdict: "mistake", slips: [option] };
}

function markProof(exercise: ProofExercise, chosen: number[]): Mark {
  const steps = [...new Set(chosen)].filter(Number.isInteger).flatMap((index) => exercise.steps[index] ?? []);
  if (!steps.length) return noted("unreadable", "empty");
  const slips = steps.flatMap((step) => step.slip ?? []);
  if (slips.length) return { verdict: "mistake", slips };
  const ranks = exercise.steps.flatMap((step) => step.rank ?? []).sort((one, other) => one - other);
  if (steps.length < ranks.length) return noted("wrong", "steps_missing");
  const misplaced = steps.findIndex((step, position) => step.rank !== ranks[position]);
  return misplaced < 0 ? plainly("right") : noted("wrong", "step_misplaced", { position: misplaced + 1 });
}

function accepts(accepted: Accepted, value: Plain | undefined, rules?: Rules): boolean {
  if (accepted === null || typeof accepted !== "object") return accepted === value;
  if (Array.isArray(accepted)) {
    return (
      Array.isArray(value) &&
      value.length === accepted.length &&
      accepted.every((item, index) => accepts(item, value[index], rules))
    );
  }
  if ("range" in accepted)
    return typeof value === "number" && within(accepted.range, value, rules === 1 ? RELEASE_SHARE.returned : 0);
  if (value === null || typeof value !== "object" || Array.isArray(value)) return false;
  const entries = Object.entries(accepted.entries);
  return (
    entries.length === Object.keys(value).length && entries.every(([key, item]) => accepts(item, value[key], rules))
  );
}

function asPython(value: Plain): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(Number(value.toPrecision(8)));
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(asPython).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${asPython(key)}: ${asPython(item)}`);
  return `{${entries.join(", ")}}`;
}

/** Given a `share`, it also allows what the first release did: that share of the value, and 1e-12. */
function within([low, high]: Range, value: number, share = 0): boolean {
  const middle = (low + high) / 2;
  const wasAllowed = share > 0 && Math.abs(value - middle) <= share * Math.abs(middle) + 1e-12;
  return wasAllowed || (low <= value && value <= high);
}

function plainly(verdict: Verdict): Mark {
  return { verdict, slips: [] };
}

function noted(verdict: Verdict, key: string, values: Record<string, string | number> = {}): Mark {
  return { verdict, slips: [], note: { key: `exercise.${key}`, values } };
}
