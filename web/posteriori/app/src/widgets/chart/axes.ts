/** A panel's SVG: grid lines and axes, with the marks on top. */

import { type Axis, heatMaps } from "../../model/outputs/chart";
import { type Frame, share, TICK_ROOM } from "./frame";
import { panelMarks } from "./marks";
import { svgElement } from "./svg";
import type { Font } from "./text";

export function drawFrame(frame: Frame, font: Font): Element {
  const { panel, xTicks, yTicks, width, height, left, top, slanted } = frame;
  const [right, floor] = [width - frame.right, height - frame.bottom];
  const x = (value: number) => left + share(panel.x, value) * (right - left);
  const y = (value: number) => floor - share(panel.y, value) * (floor - top);
  const room = TICK_ROOM * font.size;

  const label = (name: string, transform: string, anchor: string, centred: boolean) => {
    const lines = name.split("\n");
    const first = centred ? (1 - lines.length) / 2 : 0.4;
    const line = (text: string, row: number) =>
      svgElement("tspan", { x: 0, y: (first + row) * font.lineHeight + 0.32 * font.size }, text);
    return svgElement("text", { transform, "text-anchor": anchor, fill: "currentColor" }, ...lines.map(line));
  };
  const sideways = panel.y.ticks !== null && panel.x.ticks === null;
  const grid = sideways
    ? xTicks.map(([at]) => `M${x(at)},${top}V${floor}`)
    : yTicks.map(([at]) => `M${left},${y(at)}H${right}`);
  const baseline = [`M${left},${floor}H${right}`, ...xTicks.map(([at]) => `M${x(at)},${floor}v${room / 2}`)];
  // Unseen. It tells the points that a reader may drag where these limits are on the page.
  const limits = (axis: Axis) => (axis.log ? "" : String(axis.limits));
  const box = { x: left, y: top, width: right - left, height: floor - top, fill: "none" };
  return svgElement(
    "svg",
    { class: "chart-plot", width, height, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    svgElement("rect", { class: "chart-frame", ...box, "data-x": limits(panel.x), "data-y": limits(panel.y) }),
    svgElement("path", { class: "chart-grid", d: heatMaps(panel).length ? "" : grid.join("") }),
    svgElement("path", { class: "chart-baseline", d: panel.x.hidden ? "" : baseline.join("") }),
    ...xTicks.map(([at, name]) => {
      const place = `translate(${x(at)},${floor + room + frame.drop})`;
      return slanted ? label(name, `${place}rotate(-45)`, "end", true) : label(name, place, "middle", false);
    }),
    ...yTicks.map(([at, name]) => label(name, `translate(${left - room},${y(at)})`, "end", true)),
    ...panelMarks(frame, x, y, font),
  );
}
