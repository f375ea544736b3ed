import { type ChartOutput, heatMaps, isChart, type Style } from "../../model/outputs/chart";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { drawFrame } from "./axes";
import { type Frame, fitChart } from "./frame";
import { drawScale } from "./heat";
import { circle, styled, svgElement } from "./svg";
import { chartDetails } from "./table";
import { currentFont, type Font } from "./text";

export type { ChartOutput };

/** An invisible strip, as wide as the chart and 1rem tall. It is watched only while it is in the page. */
class ChartGauge extends HTMLElement {
  onResize = (_width: number) => {};
  private readonly observer = new ResizeObserver(([entry]) => this.onResize(entry?.contentRect.width ?? 0));

  connectedCallback() {
    this.observer.observe(this);
  }

  disconnectedCallback() {
    this.observer.disconnect();
  }
}
customElements.define("chart-gauge", ChartGauge);

function drawLegend(entries: Style[]): HTMLElement | false {
  const items = entries.map((entry) => {
    const stroked = ["line", "rule", "contour", "curves"].includes(entry.type);
    const d = stroked ? "M1,6H23" : entry.type === "points" ? circle(17, 6, 4.5) : "M6,0H24V12H6Z";
    const swatch = svgElement("path", { ...styled(entry), d, ...(entry.type === "curves" && { opacity: 0.7 }) });
    return element("li", {}, svgElement("svg", { viewBox: "0 0 24 12", "aria-hidden": "true" }, swatch), entry.label);
  });
  return items.length > 0 && element("ul", { class: "chart-legend" }, ...items);
}

function drawPanel(frame: Frame, legend: Style[], font: Font): HTMLElement {
  const { title, summary, x, y } = frame.panel;
  const xLabel = !x.hidden && x.label !== "" && element("div", { class: "chart-x-label" }, x.label);
  const indent = frame.left - frame.right;
  const scales = heatMaps(frame.panel).map((mark) => drawScale(mark, frame.width - indent, font));
  for (const part of [xLabel, ...scales]) if (part) part.style.paddingLeft = `${indent}px`;
  const picture = element(
    "div",
    { class: "chart-picture", role: "img", "aria-label": summary.trim() || say("chart.data") },
    !y.hidden && y.label !== "" && element("div", { class: "chart-y-label" }, y.label),
    drawFrame(frame, font),
    xLabel,
    ...scales,
  );
  picture.style.width = `${frame.width}px`;
  const heading = title !== "" && element("div", { class: "chart-panel-title" }, title);
  return element("div", { class: "chart-panel" }, heading, drawLegend(legend), picture);
}

/** The chart, drawn `width` pixels wide. Once in the page, it follows its own width and the root font size. */
export function drawChart(chart: ChartOutput, width: number): HTMLElement {
  const root = element("div", { class: "chart", "data-testid": "chart" });
  if (!isChart(chart)) {
    root.append(element("p", {}, say("chart.unreadable")));
    return root;
  }
  const alone = chart.panels.length === 1; // Then the legend goes under the panel's title.
  const panels = element("div", { class: "chart-panels" });
  let drawn = { width: 0, rem: 0, flatten: 0 };
  const redraw = (room: number) => {
    const font = currentFont(root);
    const { rem, flatten } = font;
    if (!(room > 0) || (Math.abs(room - drawn.width) < 2 && rem === drawn.rem && flatten === drawn.flatten)) return;
    drawn = { width: room, rem, flatten };
    const { columns, frames } = fitChart(chart, room, font);
    panels.style.setProperty("--columns", String(columns));
    const legend = alone ? chart.legend : [];
    panels.replaceChildren(...frames.map((frame) => drawPanel(frame, [...legend, ...frame.panel.legend], font)));
  };
  redraw(width);
  const gauge = new ChartGauge();
  gauge.onResize = redraw;
  const title = chart.title !== "" && element("div", { class: "chart-title" }, chart.title);
  const parts = [gauge, title, !alone && drawLegend(chart.legend), panels, chartDetails(chart)];
  root.append(...parts.filter((part) => part !== false));
  return root;
}
