/** Any page written in Markdown: a lesson, the home page, the glossary. */

import { keepingFiles } from "../features/files/mirror";
import { startFiles } from "../features/files/start";
import { keepDrafts } from "../features/work/drafts";
import { addLessonTools } from "../features/work/lesson-tools";
import { warmUp } from "../runtime/warm-up";
import { Cell } from "../widgets/cell/cell";
import { NotebookRunner } from "../widgets/cell/runners";
import { loadCharts } from "../widgets/output/chart";

const runner = new NotebookRunner();
for (const root of document.querySelectorAll<HTMLElement>("[data-notebook-cell]")) {
  runner.cells.push(new Cell(root, keepingFiles(runner)));
}
keepDrafts(runner.cells);
startFiles();
addLessonTools(runner.cells);

// In the order that a reader on a slow link needs them: pictures, editors, Python.
if (runner.cells.length > 0) {
  await Promise.allSettled([loadCharts(), document.fonts.ready]);
  await Promise.allSettled(runner.cells.map((cell) => cell.loadEditor()));
  warmUp();
}
