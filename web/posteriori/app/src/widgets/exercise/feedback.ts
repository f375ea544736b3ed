/** Puts a mark, a hint or a solution into words. The HTML here comes from the site's own assets, never from a student. */

import { type Exercise, fill } from "../../model/exercise/data";
import type { Mark } from "../../model/exercise/marking";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { siteUrl } from "../../platform/site";
import { withCode } from "../output/prose";

/** One of an exercise's texts, with a variant's figures. */
export function textOf(
  exercise: Exercise,
  variant: number,
  html: string,
  tag: "div" | "span" | "li" = "div",
): HTMLElement {
  const node = element(tag);
  node.innerHTML = fill(html, exercise.variants[variant]?.values ?? []);
  return node;
}

/** Why a mark was given. For several fields, a list. */
export function explain(exercise: Exercise, variant: number, mark: Mark): Node[] {
  if (exercise.kind === "number" && mark.fields) {
    const [only, second] = mark.fields;
    if (only && !second) return explain(exercise, variant, only);
    const items = mark.fields.flatMap((field, index) => {
      if (mark.verdict === "right" || (mark.verdict === "unreadable" && field.verdict !== "unreadable")) return [];
      const label = element("strong", {}, textOf(exercise, variant, exercise.fields[index]?.label ?? "", "span"), ": ");
      const reasons = field.verdict === "right" ? [say("exercise.right")] : explain(exercise, variant, field);
      return element("li", {}, label, ...reasons);
    });
    return items.length ? [element("ul", {}, ...items)] : [];
  }
  if (mark.note) return [noteOf(mark.note), ...(mark.advice ? [element("p", {}, ...withCode(mark.advice))] : [])];
  if (mark.verdict === "wrong") return [element("p", {}, say("exercise.try_again"))];
  if (mark.verdict === "right" && exercise.kind === "code") return [element("p", {}, say("exercise.passed"))];
  return mark.slips.flatMap((index, order) => [
    ...(order > 0 && exercise.kind !== "proof" ? [element("p", {}, say("exercise.or"))] : []),
    ...slipOf(exercise, variant, index),
  ]);
}

function slipOf(exercise: Exercise, variant: number, index: number): Node[] {
  const slip = exercise.slips[index];
  if (!slip) return [];
  const name = textOf(exercise, variant, slip.name, "span");
  const feedback = textOf(exercise, variant, slip.feedback);
  if (exercise.kind === "proof")
    return [element("p", {}, say("exercise.false_step"), " ", element("q", {}, name)), feedback];
  // A choice's slip may be named after the option, which is in view already.
  if (slip.isNamed && exercise.kind !== "choice")
    feedback.firstElementChild?.prepend(element("em", {}, name, "."), " ");
  return [feedback];
}

/** A link to the passage that mends the slip in this position, or else to the exercise's own. */
export function rereading(exercise: Exercise, slip = -1): HTMLElement | false {
  const { passage } = exercise.slips[slip] ?? exercise;
  if (!passage) return false;
  const link = element("a", { href: siteUrl(passage.url) }, textOf(exercise, 0, passage.title, "span"));
  return element("p", { "data-testid": "passage" }, say("exercise.reread", { lesson: passage.lesson }), " ", link);
}

export function hintOf(exercise: Exercise, variant: number, index: number): HTMLElement {
  const text = textOf(exercise, variant, exercise.hints[index] ?? "");
  return panel("hint-text", say("exercise.hint", { number: index + 1 }), text);
}

export function solutionOf(exercise: Exercise, variant: number): HTMLElement {
  const text = textOf(exercise, variant, exercise.solution);
  if (exercise.kind !== "written") return panel("solution", say("exercise.solution"), text);
  if (exercise.points.length) {
    const points = exercise.points.map((point) => textOf(exercise, variant, point, "li"));
    text.append(element("p", { class: "exercise-label" }, say("exercise.points")), element("ul", {}, ...points));
  }
  return panel("solution", say("exercise.model_answer"), text);
}

function panel(name: string, title: string, body: HTMLElement): HTMLElement {
  return element("div", { "data-testid": name, tabindex: -1 }, element("p", { class: "exercise-label" }, title), body);
}

/** Backticks in the message mark code. They are found before the values go in, which may hold anything. */
function noteOf({ key, values }: NonNullable<Mark["note"]>): HTMLElement {
  const placeholders = Object.fromEntries(Object.keys(values).map((name) => [name, `{${name}}`]));
  const parts = say(key, placeholders)
    .split("`")
    .map((part) => part.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name])));
  return element("p", {}, ...parts.map((part, index) => (index % 2 ? element("code", {}, part) : part)));
}
