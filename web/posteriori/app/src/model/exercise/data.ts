/** An exercise in one language, as posteriori.exercises.compiler makes it. On the site its texts are HTML. */

export type Range = [low: number, high: number];
export type Unit = "probability" | "odds" | "count" | "number";

/** A section of a lesson. `url` is from the site's root, and `lesson` is the lesson's number. */
export interface Passage {
  url: string;
  lesson: number;
  title: string;
}

/** A known mistake. Markings refer to one by its position in the exercise's `slips`. */
export interface Slip {
  /** The same in every exercise that has this slip. */
  key: string;
  /** The author's short name for it if `isNamed`, or else its feedback. */
  name: string;
  isNamed: boolean;
  feedback: string;
  /** What to reread. */
  passage: Passage | null;
}

interface Common<Marking> {
  version: number;
  id: string;
  /** What people see, such as 5.3. It follows the lessons' order, so it is never stored. */
  number: string;
  passage: Passage | null;
  lesson: string;
  type: string;
  fingerprint: string;
  title: string;
  prompt: string;
  hints: string[];
  solution: string;
  slips: Slip[];
  /** "New numbers" goes through the variants from 1 to this. */
  practised: number;
  /** The first has the lesson's own figures. `values` go in the texts' slots; `givens` is Python. */
  variants: ({ values: string[]; givens: string } & Marking)[];
}

export interface FieldMarking {
  value: number;
  /** Significant digits wanted, or 0 for an exact whole number. */
  digits: number;
  /** The margin either way, where the author gave one in place of digits. */
  within?: number;
  right: Range;
  near: Range[];
  slips: { slip: number; value: number; range: Range }[];
}

/** `followUp`: these figures let a slip pass for the right answer. */
export interface NumberExercise extends Common<{ fields: FieldMarking[]; followUp: boolean }> {
  kind: "number";
  fields: { label: string; unit: Unit }[];
}

/** `order` lists the options as shown. Slip i is the reason against option i. */
export interface ChoiceExercise extends Common<{ right: number; order: number[] }> {
  kind: "choice";
  options: string[];
}

export type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };
export type Accepted = null | boolean | string | Accepted[] | { range: Range } | { entries: Record<string, Accepted> };

/** One item per call. */
export interface Outcome {
  values: Plain[];
  accept: Accepted[];
}

export interface CodeExercise extends Common<{ right: Outcome; slips: Outcome[] }> {
  kind: "code";
  function: string;
  /** The function's names in other languages, which an answer may use too. */
  otherNames: string[];
  calls: string[];
  seconds: number;
  starter: string;
  source: string;
}

export interface WrittenExercise extends Common<unknown> {
  kind: "written";
  points: string[];
}

/** A true step has a rank, and a false one a slip. */
export interface ProofExercise extends Common<unknown> {
  kind: "proof";
  steps: { text: string; rank?: number; slip?: number }[];
}

export type Exercise = NumberExercise | ChoiceExercise | CodeExercise | WrittenExercise | ProofExercise;

/** An exercise's asset. `markup` is the widget's HTML, with slots like any other text. */
export type PageExercise = Exercise & { markup: string };

/** What a student gave. It is saved and handed in as it is. */
export type Answer =
  | { kind: "number"; typed: string[]; language: string }
  | { kind: "choice"; position: number }
  | { kind: "code"; code: string }
  | { kind: "written"; text: string }
  | { kind: "proof"; steps: number[] };

export function variantOf<Variant>(exercise: { id: string; variants: Variant[] }, index: number): Variant {
  const variant = exercise.variants[index];
  if (!variant) throw new Error(`Exercise ${exercise.id} has no variant ${index}`);
  return variant;
}

/** A text with a variant's values in its slots. */
export function fill(text: string, values: string[]): string {
  return text.replace(/97531(\d{3})86420/g, (_, index: string) => values[Number(index)] ?? "");
}
