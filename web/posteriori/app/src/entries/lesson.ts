/** Any page written in Markdown: a lesson, the home page, the glossary. */
import { Cell } from "../cell/cell";
import { NotebookRunner } from "../cell/runners";
import { keepingFiles } from "../files/mirror";
import { startFiles } from "../files/start";
import { loadCharts } from "../output/chart";
import { warmUp } from "../python/warm-up";
import { keepDrafts } from "../work/drafts";
import { addLessonTools } from "../work/lesson-tools";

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
