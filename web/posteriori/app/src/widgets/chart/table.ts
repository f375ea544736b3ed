/** The chart in words and numbers, for those who cannot see it or want the values. */

import type { Axis, ChartOutput, Heat, Mark, Panel } from "../../model/outputs/chart";
import { element } from "../../platform/dom";
import { formatNumber, say } from "../../platform/messages";
import type { Tick } from "./ticks";

const MOST_ROWS = 101;
const MOST_TABLES = 40;

function nearestTick({ ticks }: Axis, value: number): Tick | undefined {
  const distance = ([at]: Tick) => Math.abs(at - value);
  return ticks?.length ? ticks.reduce((best, tick) => (distance(tick) < distance(best) ? tick : best)) : undefined;
}

function cell(axis: Axis, value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const named = nearestTick(axis, value);
  if (named) return named[0] === value ? named[1] : `≈ ${named[1]}`;
  const [mantissa, exponent] = value.toExponential().split("e");
  return Math.abs(Number(exponent)) > 9 ? `${formatNumber(Number(mantissa), 6)}e${exponent}` : formatNumber(value, 13);
}

/** What a bar stands for: its category, its whole number, or its range. */
function span(axis: Axis, from?: number | null, to?: number | null): string {
  const middle = ((from ?? NaN) + (to ?? NaN)) / 2;
  if (axis.ticks) return nearestTick(axis, middle)?.[1] ?? "";
  if (axis.whole && Math.abs((to ?? NaN) - (from ?? NaN)) <= 1) return cell(axis, Math.round(middle) + 0);
  return say("chart.range", { from: cell(axis, from), to: cell(axis, to) });
}

function table(caption: string, headings: string[], total: number, row: (index: number) => string[]): HTMLElement {
  const shown = Math.min(total, MOST_ROWS);
  const rows = Array.from({ length: shown }, (_, index) => {
    const [first, ...rest] = row(Math.round((index * (total - 1)) / Math.max(1, shown - 1)));
    const heading = element(first ? "th" : "td", { scope: first ? "row" : undefined }, first);
    return element("tr", {}, heading, ...rest.map((text) => element("td", {}, text)));
  });
  const notes = [caption, shown < total && say("chart.some_rows", { shown, total })].filter(Boolean).join(" · ");
  return element(
    "table",
    {},
    notes && element("caption", {}, notes),
    element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)))),
    element("tbody", {}, ...rows),
  );
}

function heatTable(mark: Heat, caption: string, x: Axis, y: Axis): HTMLElement {
  const columns = mark.x.length - 1;
  const row = (index: number) => {
    const [across, up] = [index % columns, Math.floor(index / columns)];
    const place = [span(x, mark.x[across], mark.x[across + 1]), span(y, mark.y[up], mark.y[up + 1])];
    return [...place, cell(mark.scale, mark.z[index])];
  };
  return table(caption, [x.label || "x", y.label || "y", mark.scale.label || "z"], mark.z.length, row);
}

function markTable(mark: Mark, { title, x, y }: Panel): HTMLElement | null {
  const caption = [title, mark.label].filter(Boolean).join(" · ");
  const headings = [x.label || "x", y.label || "y"];
  if (mark.type === "text" && x.ticks && y.ticks) {
    const row = (index: number) => [span(y, mark.y[index], mark.y[index]), mark.text[index] ?? ""];
    return table(caption, [y.label || "y", say("chart.label")], mark.text.length, row);
  }
  if (mark.type === "heat") return heatTable(mark, caption, x, y);
  if (mark.type === "band") {
    const row = (at: number) => [cell(x, mark.x[at]), cell(y, mark.low[at]), cell(y, mark.high[at])];
    return table(caption, [x.label || "x", say("chart.low"), say("chart.high")], mark.x.length, row);
  }
  // The description sums up faint lines and contours, whose single points say nothing.
  if (mark.type === "rule" || ["polygon", "text", "curves", "contour"].includes(mark.type)) return null;
  if (mark.type !== "rects") {
    return table(caption, headings, mark.x.length, (row) => [cell(x, mark.x[row]), cell(y, mark.y[row])]);
  }
  const { left, right, bottom, top } = mark;
  const sideways = y.ticks !== null && x.ticks === null;
  const extent = (axis: Axis, from?: number | null, to?: number | null) =>
    from === 0 || axis.log ? cell(axis, to) : say("chart.range", { from: cell(axis, from), to: cell(axis, to) });
  return table(caption, sideways ? headings.reverse() : headings, left.length, (row) =>
    sideways
      ? [span(y, bottom[row], top[row]), extent(x, left[row], right[row])]
      : [span(x, left[row], right[row]), extent(y, bottom[row], top[row])],
  );
}

/** Without axes, positions mean nothing: what counts is how many there are of each thing, and what is written. */
function diagramTables({ title, marks }: Panel): (HTMLElement | null)[] {
  const counts = marks.flatMap((mark) => {
    const items = mark.type === "points" ? mark.x : mark.type === "rects" ? mark.left : null;
    return items && mark.label ? [[mark.label, formatNumber(items.length, 13)]] : [];
  });
  const texts = marks.flatMap((mark) => (mark.type === "text" ? mark.text : []));
  const headings = [say("chart.item"), say("chart.count")];
  return [
    counts.length ? table(title, headings, counts.length, (row) => counts[row] ?? []) : null,
    texts.length ? element("ul", {}, ...texts.map((text) => element("li", {}, text))) : null,
  ];
}

/** Shading under a line, and dots on it, add nothing to the line's own table. */
function adornsLine(mark: Mark, { marks }: Panel): boolean {
  const lines = marks.flatMap((line) => (line.type === "line" && line.color === mark.color ? [line] : []));
  if (mark.type !== "points") return mark.type === "area" && lines.length > 0;
  return lines.some((line) => mark.x.every((at, index) => at === line.x[index] && mark.y[index] === line.y[index]));
}

function dataTables({ panels }: ChartOutput): HTMLElement[] {
  const tables: (HTMLElement | null)[] = [];
  for (const panel of panels) {
    if (panel.x.hidden && panel.y.hidden) tables.push(...diagramTables(panel));
    else {
      const marks = panel.marks.filter((mark) => !adornsLine(mark, panel));
      tables.push(...marks.slice(0, Math.max(0, MOST_TABLES - tables.length)).map((mark) => markTable(mark, panel)));
    }
  }
  return tables.filter((node) => node !== null);
}

export function chartDetails(chart: ChartOutput): HTMLElement {
  const details = element("details", { class: "chart-details" }, element("summary", {}, say("chart.details")));
  const fill = () => {
    const tables = dataTables(chart);
    const summaries = chart.panels.map(({ title, summary }) => element("p", {}, title && `${title}: `, summary));
    const scroller = { class: "chart-tables", role: "group", tabindex: 0, "aria-label": say("chart.data") };
    details.append(...summaries, ...(tables.length ? [element("div", scroller, ...tables)] : []));
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
}
