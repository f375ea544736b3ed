/** An exercise with nothing to press: its question, its right answer, and what a student answered. */
import { type Answer, type Exercise, variantOf } from "../../model/exercise/data";
import { letter, listedIn } from "../../model/exercise/seen";
import type { Graded } from "../../model/marking/grades";
import { groupBy } from "../../model/marking/names";
import { element } from "../../platform/dom";
import { formatNumber, say } from "../../platform/messages";
import { explain, textOf } from "./feedback";

const LONGEST_SHOWN = 100_000;

/** Options and proof steps are lettered in the order in which the student's screen shows them. */
export function question(exercise: Exercise, variant: number): HTMLElement {
  const listed = listedIn(exercise, variant).map((text) => textOf(exercise, variant, text, "li"));
  return element(
    "div",
    { class: "question" },
    textOf(exercise, variant, exercise.prompt),
    listed.length > 0 && element("ol", { type: "a" }, ...listed),
  );
}

/** Room to work and answer by hand. */
export function blanks(exercise: Exercise, variant: number): HTMLElement {
  const line = (...label: (Node | string)[]) => element("p", { class: "blank" }, element("span", {}, ...label));
  const room = element("div", { class: `room room-${exercise.kind}` });
  if (exercise.kind === "code") room.append(asTyped(exercise.starter, "pre"));
  if (exercise.kind === "proof") room.append(line(say("teacher.letters_in_order")));
  if (exercise.kind !== "number") return room;
  const lines = exercise.fields.map(({ unit }, index) => {
    const { digits = 0, within } = variantOf(exercise, variant).fields[index] ?? {};
    const wanted = within
      ? say("exercise.precision_within", { margin: formatNumber(within) })
      : say(`exercise.precision_${unit}`, { digits });
    const precision = element("small", {}, wanted);
    return line(fieldLabel(exercise, variant, index) ?? `${say("exercise.answer")}: `, precision);
  });
  return element("div", {}, room, ...lines);
}

export function answerKey(exercise: Exercise, variant: number): HTMLElement {
  switch (exercise.kind) {
    case "number":
      return byField(
        exercise,
        variant,
        variantOf(exercise, variant).fields.map(({ value, digits }) =>
          digits ? formatNumber(value, digits + 2) : String(value),
        ),
      );
    case "choice": {
      const { order, right } = variantOf(exercise, variant);
      return textOf(exercise, variant, `${letter(order.indexOf(right))}) ${exercise.options[right]}`);
    }
    case "proof": {
      const steps = exercise.steps.flatMap(({ rank }, index) => (rank === undefined ? [] : { rank, index }));
      const ranks = groupBy(
        steps.sort((one, other) => one.rank - other.rank),
        ({ rank }) => rank,
      );
      const groups = [...ranks.values()].map((equals) => equals.map(({ index }) => letter(index)));
      const text = groups.map((group) =>
        group.length > 1 ? say("teacher.any_order", { steps: group.join(", ") }) : group[0],
      );
      return element("div", {}, text.join(" → "));
    }
    case "written": {
      const points = exercise.points.map((point) => textOf(exercise, variant, point, "li"));
      return element("div", {}, textOf(exercise, variant, exercise.solution), element("ul", {}, ...points));
    }
    case "code":
      return textOf(exercise, variant, exercise.solution);
  }
}

/** What a student wrote is only ever text. */
export function answerGiven(exercise: Exercise, variant: number, answer: Answer): HTMLElement {
  switch (answer.kind) {
    case "number":
      return byField(exercise, variant, answer.typed);
    case "choice": {
      const option =
        exercise.kind === "choice" && exercise.options[variantOf(exercise, variant).order[answer.position] ?? -1];
      return textOf(exercise, variant, option ? `${letter(answer.position)}) ${option}` : letter(answer.position));
    }
    case "proof":
      return asTyped(answer.steps.map(letter).join(" → "));
    case "written":
      return asTyped(answer.text);
    case "code":
      return asTyped(answer.code, "pre");
  }
}

/** A wrong option or step is its own name, which says little without the reason against it. */
export function isOwnName({ kind }: Exercise, slipKey: string): boolean {
  return slipKey.includes("#") && (kind === "choice" || kind === "proof");
}

/** An option may be a quotation already. */
export function quoted(html: string): string {
  return /^(<[^>]+>)*(["“‘«]|&quot;)/.test(html) ? html : `“${html}”`;
}

export function inset(title: string, ...content: (Node | false | undefined)[]): HTMLElement {
  return element("div", { class: "inset" }, element("h4", {}, title), ...content);
}

/** The question, the student's answer, and what the page made of it. A closed file leaves only the verdict. */
export function answerJudged(
  { task: { exercise }, variant, response, state, mark }: Graded,
  label = say("teacher.given"),
): (Node | undefined)[] {
  // With nothing to add, a wrong number would only be told to try again.
  const hasReasons = mark && (state !== "wrong" || exercise.kind !== "number" || mark.fields?.some(({ note }) => note));
  const given = state === "blank" ? undefined : response?.answer;
  const isChanged = state === "changed";
  // Today's option in that place may not be the one that was chosen.
  const chosen = isChanged && given?.kind === "choice" && asTyped(letter(given.position));
  return [
    isChanged ? changedQuestion(exercise, variant, response?.figures) : question(exercise, variant),
    given && inset(label, chosen || answerGiven(exercise, variant, given)),
    element("p", { class: "verdict", "data-state": state }, say(`teacher.state_${state}`)),
    hasReasons && state !== "two_ways"
      ? element("div", { class: "reasons" }, ...explain(exercise, variant, mark))
      : undefined,
  ];
}

function changedQuestion(exercise: Exercise, variant: number, figures?: string): HTMLElement {
  const seen = figures ? inset(say("teacher.figures_seen"), asTyped(figures, "pre")) : undefined;
  return element("div", {}, inset(say("teacher.question_now"), question(exercise, variant)), seen);
}

/** Nothing where the exercise has changed, as it would be the answer to other figures. */
export function expectedOf({ task: { exercise }, variant, state }: Graded): HTMLElement | undefined {
  const isOther = state === "changed" && exercise.kind !== "written" && exercise.kind !== "code";
  return isOther ? undefined : inset(say("teacher.expected"), answerKey(exercise, variant));
}

export function asTyped(text: string, tag: "div" | "span" | "pre" = "div"): HTMLElement {
  const cut = text.length > LONGEST_SHOWN ? `\n${say("exercise.cut_short")}` : "";
  return element(tag, { class: "as-typed" }, text.slice(0, LONGEST_SHOWN), cut);
}

function byField(exercise: Exercise, variant: number, values: string[]): HTMLElement {
  const lines = values.map((value, index) =>
    element("div", {}, fieldLabel(exercise, variant, index), asTyped(value.trim() || "—", "span")),
  );
  return element("div", {}, ...lines);
}

function fieldLabel(exercise: Exercise, variant: number, index: number): HTMLElement | undefined {
  const label = exercise.kind === "number" && exercise.fields[index]?.label;
  return label ? textOf(exercise, variant, `${label}: `, "span") : undefined;
}
