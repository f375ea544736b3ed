import { Cell } from "../cell/cell";
import { ScriptRunner } from "../cell/runners";
import { keepingFiles } from "../files/mirror";
import { startFiles } from "../files/start";
import { loadCharts } from "../output/chart";
import { onDemand } from "../page/dialog";
import { find } from "../page/dom";
import { startToolbar } from "../playground/toolbar";
import { Workspace } from "../playground/workspace";
import { warmUp } from "../python/warm-up";

warmUp({ needed: true });
const cell = new Cell(find("[data-testid='cell']"), keepingFiles(new ScriptRunner()));
const workspace = new Workspace(cell);
startFiles();
startToolbar(workspace);

function openLink(): void {
  if (!location.hash.startsWith("#code=")) return;
  onDemand(async () => (await import("../playground/sharing")).openLink(workspace));
}

workspace.openLast();
openLink();
addEventListener("hashchange", () => {
  const isBackFromLink = !location.hash && workspace.script.isShared && !workspace.key;
  if (isBackFromLink) workspace.openLast();
  else openLink();
});

await cell.loadEditor();
void loadCharts();
