/** What an answer's meaning rests on, as plain text. A hand-in carries it, since the exercise may be corrected later. */
import { type Exercise, fill, variantOf } from "./data";

/** The givens as Python, and then any options or steps in the order shown. */
export function figuresOf(exercise: Exercise, variant: number): string {
  const { givens, values } = variantOf<{ givens: string; values: string[] }>(exercise, variant);
  const lines = listedIn(exercise, variant).map((html, at) => `${letter(at)}) ${plain(fill(html, values))}\n`);
  return givens + lines.join("");
}

export function letter(index: number): string {
  return index >= 0 && index < 26 ? String.fromCharCode(97 + index) : "?";
}

/** A choice's options, or a proof's steps, in the order in which the student's screen shows them. */
export function listedIn(exercise: Exercise, variant: number): string[] {
  if (exercise.kind === "proof") return exercise.steps.map(({ text }) => text);
  return exercise.kind === "choice" ? variantOf(exercise, variant).order.map((at) => exercise.options[at] ?? "") : [];
}

function plain(html: string): string {
  return html
    .replace(/<math.*?<\/math>|<[^>]*>/gs, "")
    .replace(/\s+/g, " ")
    .trim();
}
