/** A heat map's cells and its colour scale. A shade is an opacity of one colour, so it suits either theme. */

import type { Heat } from "../../model/outputs/chart";
import { element } from "../../platform/dom";
import { horizontalAxis, SCALE_HEIGHT, share } from "./frame";
import { styled, svgElement } from "./svg";
import type { Font } from "./text";

const SHADES = 48;
/** The lowest cells still differ from empty ones. */
const PALEST = 0.06;

/** Cells between the pixel edges `xs` and `ys`: one path for each shade, with equal neighbours in a row joined. */
function shaded(mark: Heat, xs: number[], ys: number[], shadeOf: (cell: number) => number): SVGElement {
  const paths = new Array<string>(SHADES).fill("");
  const columns = xs.length - 1;
  for (let row = 0; row + 1 < ys.length; row++) {
    let start = 0;
    for (let column = 1; column <= columns; column++) {
      const shade = shadeOf(row * columns + start);
      if (column < columns && shadeOf(row * columns + column) === shade) continue;
      if (shade >= 0) paths[shade] += `M${xs[start]},${ys[row]}H${xs[column]}V${ys[row + 1]}H${xs[start]}Z`;
      start = column;
    }
  }
  const nodes = paths.flatMap((d, shade) =>
    d ? [svgElement("path", { d, "fill-opacity": (PALEST + ((1 - PALEST) * shade) / (SHADES - 1)).toFixed(3) })] : [],
  );
  return svgElement("g", styled(mark), ...nodes);
}

export function drawCells(mark: Heat, xs: number[], ys: number[]): SVGElement {
  const shades = mark.z.map((value) =>
    value === null ? -1 : Math.max(0, Math.min(SHADES - 1, Math.floor(share(mark.scale, value) * SHADES))),
  );
  if ([...xs, ...ys].some(Number.isNaN)) return svgElement("g", {});
  return shaded(mark, xs, ys, (cell) => shades[cell] ?? -1);
}

/** A strip of every shade with its values, centred in `room` pixels. */
export function drawScale(mark: Heat, room: number, font: Font): HTMLElement {
  const length = Math.max(font.rem, Math.min(0.75 * room, 16 * font.rem));
  const [left, height] = [(room - length) / 2, SCALE_HEIGHT * font.rem];
  const [top, bottom] = [0.25 * height, 0.55 * height];
  const edges = Array.from({ length: SHADES + 1 }, (_, shade) => left + (shade * length) / SHADES);
  const ticks = horizontalAxis(mark.scale, length, font).ticks.flatMap(([at, name]) => {
    const x = left + share(mark.scale, at) * length;
    const half = font.width(name) / 2;
    const place = { x: Math.max(half, Math.min(x, room - half)), y: 0.95 * height };
    return [
      svgElement("path", { class: "chart-baseline", d: `M${x},${bottom}v${0.08 * height}` }),
      svgElement("text", { ...place, "text-anchor": "middle", fill: "currentColor" }, name),
    ];
  });
  const frame = { class: "chart-plot", width: room, height, viewBox: `0 0 ${room} ${height}`, "aria-hidden": "true" };
  const strip = shaded(mark, edges, [top, bottom], (shade) => shade);
  const label = mark.scale.label !== "" && element("div", { class: "chart-x-label" }, mark.scale.label);
  return element("div", { class: "chart-scale" }, svgElement("svg", frame, strip, ...ticks), label);
}
