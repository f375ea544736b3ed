/** One of a lesson's cells or exercises, named by `?show=`, for another site's iframe. */

import { startFiles } from "../features/files/start";
import { keepDrafts } from "../features/work/drafts";
import type { CellSource } from "../model/cells/cell";
import { Notebook } from "../model/cells/notebook";
import { element, embeddedJson, find } from "../platform/dom";
import { say } from "../platform/messages";
import { warmUp } from "../runtime/warm-up";
import { Cell } from "../widgets/cell/cell";
import { restartButton } from "../widgets/cell/restart";

const id = new URLSearchParams(location.search).get("show");
const shown = [...document.querySelectorAll<HTMLElement>("[data-embed]")].find((item) => item.dataset.embed === id);
if (shown) shown.hidden = false;
else find(".prose").append(element("p", { role: "alert" }, say("lesson.embed_missing")));

if (shown?.querySelector("[data-notebook-cell]")) {
  const roots = [...document.querySelectorAll<HTMLElement>("[data-notebook-cell]")];
  const sources = roots.map((root) => embeddedJson<CellSource>("script[type='application/json']", root));
  const at = roots.findIndex((root) => shown.contains(root));
  const isNeeded = (index: number) => index < at && sources[index]?.isRun && !sources[at]?.standsAlone;
  const notebook = new Notebook("lesson");
  // The others are made too, so that each draft finds its own cell.
  const cells = roots.map((root, index) => new Cell(root, index === at || isNeeded(index) ? notebook : undefined));
  const needed = cells.filter((_, index) => isNeeded(index));
  keepDrafts(cells);
  startFiles();

  const before = find(".embed-before");
  before.append(...needed.map(({ root }) => root.closest(".without-code") ?? root));
  find(".embed-source").append(restartButton());
  before.hidden = needed.length === 0;
  await Promise.allSettled(cells.filter((cell) => cell.notebook === notebook).map((cell) => cell.loadEditor()));
  // A page may hold many embeds, each with a Python of its own: only one that is touched starts it.
  for (const event of ["pointerdown", "focusin"]) addEventListener(event, () => warmUp(), { once: true });
}
