/** Each kind of mark as SVG. A mark is one path however many items it has, which keeps a slider smooth. */

import { coordinates, type Mark, type Values } from "../../model/outputs/chart";
import type { Frame } from "./frame";
import { drawCells } from "./heat";
import { circle, styled, svgElement } from "./svg";
import type { Font } from "./text";

type Scale = (value: number) => number;

/** Pixels to a tenth, kept within what browsers can draw; NaN for a gap. */
function pixels(values: Values, scale: Scale): number[] {
  return values.map(
    (value) => Math.round(10 * Math.max(-1e5, Math.min(1e5, value === null ? NaN : scale(value)))) / 10,
  );
}

/** Joins each unbroken run of points, down to `ground` at both ends if there is one. */
function runs(xs: number[], ys: number[], ground?: number): string {
  let path = "";
  let inRun = false;
  for (let index = 0; index <= xs.length; index++) {
    const x = xs[index] ?? NaN;
    const y = ys[index] ?? NaN;
    const drawable = !Number.isNaN(x + y);
    if (drawable && inRun) path += `L${x},${y}`;
    else if (drawable) path += ground === undefined ? `M${x},${y}h0` : `M${x},${ground}V${y}`;
    else if (inRun && ground !== undefined) path += `V${ground}Z`;
    inRun = drawable;
  }
  return path;
}

/** Each unbroken run of a band: along its top, and back along its bottom. */
function ribbons(xs: number[], lows: number[], highs: number[]): string {
  let [path, there, back] = ["", "", ""];
  for (let index = 0; index <= xs.length; index++) {
    const [x = NaN, low = NaN, high = NaN] = [xs[index], lows[index], highs[index]];
    if (Number.isNaN(x + low + high)) {
      path += there && `M${there.slice(1)}${back}Z`;
      [there, back] = ["", ""];
    } else [there, back] = [`${there}L${x},${high}`, `L${x},${low}${back}`];
  }
  return path;
}

function rectangles([lefts = [], rights = []]: number[][], [bottoms = [], tops = []]: number[][]): string {
  const shapes = lefts.map((start, index) => {
    const [end = NaN, bottom = NaN, top = NaN] = [rights[index], bottoms[index], tops[index]];
    if (Number.isNaN(start + end + bottom + top) || bottom === top || start === end) return "";
    // Wide bars get a hairline between them, and thin ones stay visible.
    const width = Math.abs(end - start);
    const half = width > 4 ? (width - 1) / 2 : Math.max(width, 0.75) / 2;
    return `M${((start + end) / 2 - half).toFixed(1)},${bottom}V${top}h${(2 * half).toFixed(1)}V${bottom}Z`;
  });
  return shapes.join("");
}

function labels(mark: Mark & { type: "text" }, xs: number[], ys: number[], frame: Frame, font: Font): SVGElement {
  const before = { start: 0, middle: 0.5, end: 1 }[mark.anchor];
  const nodes = mark.text.flatMap((text, index) => {
    const lines = text.split("\n");
    const width = font.width(text);
    const reach = (lines.length * font.lineHeight) / 2;
    const [across = NaN, down = NaN] = [xs[index], ys[index]];
    if (!(across >= 0 && across <= frame.width && down >= 0 && down <= frame.height)) return [];
    // A label near the edge moves in rather than being cut off.
    const x = Math.max(before * width, Math.min(across, frame.width - (1 - before) * width));
    const top = Math.max(0, Math.min(down - reach, frame.height - 2 * reach));
    return lines.map((line, row) => svgElement("text", { x, y: top + (row + 0.5) * font.lineHeight }, line));
  });
  // A diagram leaves room for its labels; a graph or a map may run behind them.
  const rimmed = !frame.panel.x.hidden || frame.panel.marks.some(({ type }) => type === "polygon");
  return svgElement("g", { ...styled(mark), "text-anchor": mark.anchor, "stroke-opacity": Number(rimmed) }, ...nodes);
}

/** In a fixed shape, such as an icon array, dots shrink with the panel instead of running together. */
function roomPerDot({ panel, width, left, right }: Frame): number {
  const dots = panel.marks.reduce((count, mark) => count + (mark.type === "points" ? mark.x.length : 0), 0);
  return panel.aspect ? 0.36 * (width - left - right) * Math.sqrt(panel.aspect / dots) : Infinity;
}

function drawMark(mark: Mark, x: Scale, y: Scale, frame: Frame, font: Font): SVGElement {
  const [acrossValues, upValues] = coordinates(mark);
  const across = acrossValues.map((values) => pixels(values, x));
  const up = upValues.map((values) => pixels(values, y));
  const [[xs = []], [ys = []]] = [across, up];
  const [right, floor] = [frame.width - frame.right, frame.height - frame.bottom];
  const path = (d: string) => svgElement("path", { ...styled(mark), d });
  // Shapes within one path do not darken where they overlap, so see-through ones are dealt into layers.
  const inLayers = (shapes: string[], most: number) => {
    const layers = new Array<string>(Math.min(most, shapes.length)).fill("");
    for (const [index, shape] of shapes.entries()) layers[index % most] += shape;
    return svgElement("g", {}, ...layers.map(path));
  };
  switch (mark.type) {
    case "line":
    case "contour":
    case "polygon":
      return path(runs(xs, ys));
    case "curves":
      return inLayers(runs(xs, ys).split(/(?=M)/), 100);
    case "band":
      return path(ribbons(xs, ys, up[1] ?? []));
    case "heat":
      return drawCells(mark, xs, ys);
    case "area":
      return path(runs(xs, ys, frame.panel.y.log ? floor : pixels([0], y)[0]));
    case "rects":
      return path(rectangles(across, up));
    case "text":
      return labels(mark, xs, ys, frame, font);
    case "rule":
      return path(mark.x ? runs([...xs, ...xs], [frame.top, floor]) : runs([frame.left, right], [...ys, ...ys]));
    case "points": {
      const radius = Math.round(10 * Math.min((mark.radius * font.rem) / 16, roomPerDot(frame))) / 10;
      const dots = xs.map((at, index) =>
        Number.isNaN(at + (ys[index] ?? NaN)) ? "" : circle(at, ys[index] ?? 0, radius),
      );
      return mark.opacity === 1 ? path(dots.join("")) : inLayers(dots, 8);
    }
  }
}

function overflows(mark: Mark, { panel }: Frame): boolean {
  const outside = (columns: Values[], limits: number[]) => {
    const [low, high] = [Math.min(...limits), Math.max(...limits)];
    const slack = (high - low) / 1000;
    return columns.some((values) => values.some((at) => at !== null && (at < low - slack || at > high + slack)));
  };
  const [across, up] = coordinates(mark);
  return mark.type === "area" || outside(across, panel.x.limits) || outside(up, panel.y.limits);
}

/** The panel's marks, cut to the frame where they leave it. */
export function panelMarks(frame: Frame, across: Scale, up: Scale, font: Font): SVGElement[] {
  const { left: x, top: y } = frame;
  const [width, height] = [frame.width - x - frame.right, frame.height - y - frame.bottom];
  return frame.panel.marks.map((mark) => {
    const node = drawMark(mark, across, up, frame, font);
    if (mark.type === "text" || !overflows(mark, frame)) return node;
    return svgElement("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, node);
  });
}
