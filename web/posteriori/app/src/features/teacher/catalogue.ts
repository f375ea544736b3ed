/** The course's exercises, as the template lists them to be ticked. */
import type { Item } from "../../model/assignment/assignment";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { onDemand, openDialog } from "../../widgets/dialog/dialog";
import { numbersIn } from "../../widgets/exercise/numbers";
import { answerKey, question } from "../../widgets/exercise/paper";
import { exerciseById } from "../assignment/course";

const catalogue = find(".catalogue");
const rows = new Map(
  [...catalogue.querySelectorAll<HTMLElement>("[data-exercise]")].map((row) => [row.dataset.exercise ?? "", row]),
);

export const numberOf = numbersIn(catalogue);

/** `version` gives that of the assignment on screen, which picks the figures of a preview. */
export function connectCatalogue(onTick: (exercise: string, isTicked: boolean) => void, version: () => number): void {
  for (const [exercise, row] of rows) {
    const box = find<HTMLInputElement>("input", row);
    box.addEventListener("change", () => onTick(exercise, box.checked));
    find("button", row).addEventListener("click", () => onDemand(() => preview(exercise, version())));
  }
}

export function tick(items: Item[]): void {
  for (const [exercise, row] of rows) {
    const box = find<HTMLInputElement>("input", row);
    box.checked = items.some((item) => item.exercise === exercise);
    box.disabled = !box.checked && row.hasAttribute("data-unavailable");
  }
}

export function openTickedLessons(): void {
  const lessons = [...catalogue.querySelectorAll("details")];
  for (const lesson of lessons) lesson.open = lessons.length === 1 || lesson.querySelector(":checked") !== null;
}

/** Only its id, if it has left the course. */
export function nameOfExercise(id: string): Node | string {
  return rows.get(id)?.querySelector(".exercise-name")?.cloneNode(true) ?? id;
}

async function preview(id: string, version: number): Promise<void> {
  const exercise = await exerciseById(id, version);
  const variant = Math.min(1, exercise.variants.length - 1);
  const key = element(
    "div",
    { class: "inset" },
    element("h3", {}, say("teacher.expected")),
    answerKey(exercise, variant),
  );
  openDialog(say("exercise.exercise", { id: exercise.number }), question(exercise, variant), key).classList.add(
    "coursework",
  );
}
