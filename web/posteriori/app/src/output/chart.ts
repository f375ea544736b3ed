import type { ChartOutput } from "../chart/data";
import { chartHeight } from "../chart/size";
import { element } from "../page/dom";
import { say } from "../page/messages";

let drawing: typeof import("../chart/draw") | undefined;

/** The drawing library is large, so it loads apart from the page. */
export async function loadCharts(): Promise<void> {
  drawing ??= await import("../chart/draw");
}

export function renderChart(chart: ChartOutput, width: number): HTMLElement {
  if (drawing) return drawing.drawChart(chart, width);
  const space = element("div");
  space.style.height = `${chartHeight(chart, width)}px`;
  loadCharts().then(
    () => space.replaceWith(renderChart(chart, width)),
    () => space.replaceWith(element("p", { class: "output-notice" }, say("python.download_failed"))),
  );
  return space;
}
