/** One of a lesson's cells or exercises, named by `?show=`, for another site's iframe. */
import { Cell } from "../cell/cell";
import { NotebookRunner } from "../cell/runners";
import { keepingFiles } from "../files/mirror";
import { startFiles } from "../files/start";
import { element, find } from "../page/dom";
import { say } from "../page/messages";
import { warmUp } from "../python/warm-up";
import { keepDrafts } from "../work/drafts";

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
