/** A value inside a sentence was worked out by the build, so it is marked as the lesson's once its cells are edited. */
import type { Notebook } from "../../model/cells/notebook";
import { say } from "../../platform/messages";

export function markInlineValues(notebook: Notebook): void {
  const values = [...document.querySelectorAll<HTMLElement>("[data-cells-above]")];
  notebook.addEventListener("change", () => {
    for (const value of values) {
      const above = notebook.cells.slice(0, Number(value.dataset.cellsAbove)).filter(({ isInChain }) => isInChain);
      const last = above.at(-1);
      value.querySelector("small")?.remove();
      const isOutdated = last !== undefined && !(last.source.isRun && notebook.readsAsTheLesson(last));
      value.toggleAttribute("data-outdated", isOutdated);
      if (isOutdated) value.appendChild(document.createElement("small")).append(` (${say("cell.lessons_value")})`);
    }
  });
}
