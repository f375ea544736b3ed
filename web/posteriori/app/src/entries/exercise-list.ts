import { isSolved, watchProgress } from "../model/exercise/progress";
import { find } from "../platform/dom";
import { say } from "../platform/messages";

function draw(): void {
  const type = find<HTMLInputElement>(".exercise-types :checked").value;
  const items = [...document.querySelectorAll<HTMLElement>("li[data-exercise]")];
  for (const item of items) {
    item.hidden = type !== "" && item.dataset.type !== type;
    find(".exercise-solved", item).hidden = !isSolved(item.dataset.exercise ?? "");
  }
  for (const lesson of document.querySelectorAll<HTMLElement>(".exercise-list section")) {
    lesson.hidden = !lesson.querySelector("li:not([hidden])");
  }
  const shown = items.filter((item) => !item.hidden);
  const solved = shown.filter((item) => isSolved(item.dataset.exercise ?? "")).length;
  find("[data-testid='progress']").textContent = say("exercise.list_progress", { solved, count: shown.length });
}

// The browser may bring back the chosen type only as the page is shown.
for (const event of ["change", "pageshow"]) addEventListener(event, draw);
watchProgress(draw);
draw();
