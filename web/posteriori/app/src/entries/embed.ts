/** One of a lesson's cells or exercises, named by `?show=`, for another site's iframe. */

import { keepingFiles } from "../features/files/mirror";
import { startFiles } from "../features/files/start";
import { keepDrafts } from "../features/work/drafts";
import { element, find } from "../platform/dom";
import { say } from "../platform/messages";
import { warmUp } from "../runtime/warm-up";
import { Cell } from "../widgets/cell/cell";
import { NotebookRunner } from "../widgets/cell/runners";

const id = new URLSearchParams(location.search).get("show");
const shown = [...document.querySelectorAll<HTMLElement>("[data-embed]")].find((item) => item.dataset.embed === id);
if (shown) shown.hidden = false;
else find(".prose").append(element("p", { role: "alert" }, say("lesson.embed_missing")));

if (shown?.querySelector("[data-notebook-cell]")) {
  const runner = new NotebookRunner();
  const cells = [...document.querySelectorAll<HTMLElement>("[data-notebook-cell]")].map(
    (root) => new Cell(root, keepingFiles(runner)),
  );
  const at = cells.findIndex(({ root }) => shown.contains(root));
  const needed = cells[at]?.source.standsAlone ? [] : cells.slice(0, at).filter(({ source }) => source.isPrerequisite);
  runner.cells.push(...needed, ...cells.slice(at, at + 1));
  keepDrafts(cells);
  startFiles();

  const before = find(".embed-before");
  before.append(...needed.map(({ root }) => root.closest(".without-code") ?? root));
  before.hidden = needed.length === 0;
  await Promise.allSettled(runner.cells.map((cell) => cell.loadEditor()));
  // A page may hold many embeds, each with a Python of its own: only one that is touched starts it.
  for (const event of ["pointerdown", "focusin"]) addEventListener(event, () => warmUp(), { once: true });
}
