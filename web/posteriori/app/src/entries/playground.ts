import { Cell } from "../cell/cell";
import { ScriptRunner } from "../cell/runners";
import { loadCharts } from "../output/chart";
import { find } from "../page/dom";
import { warmUp } from "../python/warm-up";

const cell = new Cell(find("[data-testid='cell']"), new ScriptRunner());
warmUp({ needed: true });
await cell.loadEditor();
void loadCharts();
