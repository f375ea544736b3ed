import { startFiles } from "../features/files/start";
import { startToolbar } from "../features/playground/toolbar";
import { Workspace } from "../features/playground/workspace";
import { find } from "../platform/dom";
import { warmUp } from "../runtime/warm-up";
import { Cell } from "../widgets/cell/cell";
import { onDemand } from "../widgets/dialog/dialog";
import { loadCharts } from "../widgets/output/chart";

warmUp({ needed: true });
const cell = new Cell(find("[data-testid='cell']"));
const workspace = new Workspace(cell);
startFiles();
startToolbar(workspace);

function openLink(): void {
  if (!location.hash.startsWith("#code=")) return;
  onDemand(async () => (await import("../features/playground/sharing")).openLink(workspace));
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
