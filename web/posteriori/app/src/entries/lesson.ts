/** Any page written in Markdown: a lesson, the home page, the glossary. */

import { followSections } from "../features/document/contents";
import { markInlineValues } from "../features/document/inline-values";
import { startFiles } from "../features/files/start";
import { keepDrafts } from "../features/work/drafts";
import { addLessonTools } from "../features/work/lesson-tools";
import { Notebook } from "../model/cells/notebook";
import { isStored } from "../runtime/downloads";
import { warmUp } from "../runtime/warm-up";
import { WASM_PACK } from "../runtime/worker/protocol";
import { Cell } from "../widgets/cell/cell";
import { loadCharts } from "../widgets/output/chart";

const notebook = new Notebook("lesson");
const cells = [...document.querySelectorAll<HTMLElement>("[data-notebook-cell]")].map((it) => new Cell(it, notebook));
markInlineValues(notebook);
keepDrafts(cells);
startFiles();
addLessonTools(cells);
followSections();

// In the order that a reader on a slow link needs them: pictures, editors, Python. A stored Python takes nothing from it.
if (cells.length > 0) {
  void isStored(WASM_PACK).then((isHere) => isHere && warmUp());
  await Promise.allSettled([loadCharts(), document.fonts.ready]);
  await import("../widgets/editor/editor").catch(() => {});
  warmUp();
  for (const cell of cells) void cell.loadEditor();
}
