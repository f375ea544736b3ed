import { type ChartOutput, isChart } from "../../model/outputs/chart";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { chartHeight } from "../chart/size";
import { renderRetry } from "./retry";

let drawing: typeof import("../chart/draw") | undefined;

/** The drawing library is large, so it loads apart from the page. */
export async function loadCharts(): Promise<void> {
  drawing ??= await import("../chart/draw");
}

export function renderChart(chart: ChartOutput, width: number): HTMLElement {
  if (drawing) return drawing.drawChart(chart, width);
  const space = element("div", { class: "chart-awaited" });
  if (isChart(chart)) space.style.height = `${chartHeight(chart, width)}px`;
  loadCharts().then(
    () => space.replaceWith(renderChart(chart, width)),
    () => space.replaceWith(renderRetry(say("output.no_charts"))),
  );
  return space;
}
