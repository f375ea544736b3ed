/** The chosen exercises in the order in which students get them, each with its points. */
import { type Item, LIMITS } from "../../model/assignment/assignment";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { formatPoints } from "../assignment/wording";
import { nameOfExercise, numberOf } from "./catalogue";
import { pointsIn } from "./points-field";

/** Takes a function, which is applied to the items as they are by then. */
type Change = (change: (items: Item[]) => Item[]) => void;

const list = find("#questions ol");

export function drawQuestions(items: Item[], change: Change): void {
  const focused = (document.activeElement as HTMLElement | null)?.dataset.control;
  find("#questions").hidden = items.length === 0;
  list.replaceChildren(...items.map((item, at) => lineOf(item, at, items.length, change)));
  // A button that has moved keeps the focus, so that a key can move its question again.
  [...list.querySelectorAll("button")].find(({ dataset }) => dataset.control === focused)?.focus();
}

export function firstBadPoints(): HTMLElement | null {
  return list.querySelector("[aria-invalid=true]");
}

function lineOf({ exercise, points }: Item, at: number, count: number, change: Change): HTMLElement {
  const field = element("input", {
    inputmode: "decimal",
    value: formatPoints(points),
    "aria-label": `${say("teacher.points")}, ${numberOf(exercise)}`,
  });
  field.addEventListener("input", () => {
    const typed = Math.round(100 * (pointsIn(field, LIMITS.points) ?? 0)) / 100;
    field.setAttribute("aria-invalid", String(!typed));
    change((items) => items.map((item) => (item.exercise === exercise ? { exercise, points: typed || points } : item)));
  });
  const control = (sign: string, name: string, isPossible: boolean, changed: (items: Item[]) => Item[]) => {
    const label = say(`teacher.${name}`, { id: numberOf(exercise) });
    const attributes = { class: "quiet", title: label, "aria-label": label, "aria-disabled": String(!isPossible) };
    return button(sign, () => isPossible && change(changed), { ...attributes, "data-control": `${name} ${exercise}` });
  };
  const moved = (to: number) => (items: Item[]) => {
    const result = [...items];
    result.splice(to, 0, ...result.splice(at, 1));
    return result;
  };
  const controls = element(
    "span",
    {},
    element("label", { class: "question-points" }, say("teacher.points"), " ", field),
    control("↑", "move_up", at > 0, moved(at - 1)),
    control("↓", "move_down", at < count - 1, moved(at + 1)),
    control("✕", "remove_question", true, (items) => items.filter((item) => item.exercise !== exercise)),
  );
  return element(
    "li",
    { "data-testid": "question" },
    element("div", {}, element("span", {}, nameOfExercise(exercise)), controls),
  );
}
