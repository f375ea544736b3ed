/** Fits panels to the space at hand: columns, margins, and tick labels that neither collide nor get cut off. */

import type { Axis, ChartOutput, Panel } from "../../model/outputs/chart";
import { type Font, shorten, wrap } from "./text";
import { numberTicks, type Tick } from "./ticks";

export interface Frame {
  panel: Panel;
  width: number;
  height: number;
  top: number;
  right: number;
  bottom: number;
  left: number;
  xTicks: Tick[];
  yTicks: Tick[];
  slanted: boolean;
  /** How much lower slanted labels of several lines start, to clear the axis. */
  drop: number;
}

/** Between panels, in rem, as in chart.css. */
export const GAP = 1;
/** From the frame to a tick's label, in font sizes. */
export const TICK_ROOM = 0.7;
/** Of a colour scale with its ticks, in rem. */
export const SCALE_HEIGHT = 2.5;
const EDGE = 4;
const WIDEST = 48;

const widest = (ticks: Tick[], font: Font) => Math.max(0, ...ticks.map(([, name]) => font.width(name)));
const lineCount = (ticks: Tick[]) => Math.max(1, ...ticks.map(([, name]) => name.split("\n").length));

/** From 0 at the axis's start to 1 at its end. */
export function share({ limits: [start, end], log }: Axis, value: number): number {
  const scaled = log ? Math.log : Number;
  return (scaled(value) - scaled(start)) / (scaled(end) - scaled(start));
}

function namedTicks(axis: Axis): Tick[] {
  const inside = (axis.ticks ?? []).filter(([at]) => Math.abs(share(axis, at) - 0.5) <= 0.5001);
  return inside.sort(([one], [other]) => share(axis, one) - share(axis, other));
}

/** Leaves out the ticks that come within `room` pixels of the one before. */
function spaced(ticks: Tick[], axis: Axis, length: number, room: number): Tick[] {
  let free = -Infinity;
  return ticks.filter(([at]) => {
    const place = share(axis, at) * length;
    if (place < free) return false;
    free = place + room;
    return true;
  });
}

function fitLines(name: string, room: number, most: number, font: Font): string {
  const lines = wrap(name, room, font);
  const kept = [...lines.slice(0, most - 1), lines.slice(most - 1).join(" ")].filter(Boolean);
  return kept.map((line) => shorten(line, room, font)).join("\n");
}

/** Bars share a named row with one another, and labels share it with dots. */
function itemsToStack({ marks }: Panel): number {
  let [bars, labels, dots] = [0, 0, 0];
  for (const mark of marks) {
    if (mark.type === "rects") bars += mark.top.length;
    if (mark.type === "text") labels += mark.text.length;
    if (mark.type === "points") dots += mark.y.length;
  }
  return Math.max(bars, labels && labels + dots);
}

function verticalAxis(panel: Panel, width: number, alone: boolean, font: Font): { ticks: Tick[]; length: number } {
  const { y, aspect } = panel;
  const usual = Math.min(Math.max(0.56 * width, 6 * font.rem), (alone ? 16 : 10) * font.flatten * font.rem);
  const length = aspect ? Math.min(aspect * width, 26 * font.flatten * font.rem) : usual;
  if (y.hidden) return { ticks: [], length };
  if (!y.ticks) return { ticks: numberTicks(y, Math.max(3, Math.floor(length / (1.75 * font.rem)))), length };
  const ticks = namedTicks(y).map(([at, name]): Tick => [at, fitLines(name, 0.42 * width, 3, font)]);
  const row = lineCount(ticks) * font.lineHeight;
  const tallest = Math.max(row, Math.min(6, itemsToStack(panel) / Math.max(1, ticks.length)) * font.lineHeight);
  const rows = aspect
    ? length
    : Math.min(Math.max(ticks.length, 2) * (tallest + 0.9 * font.flatten * font.rem), 100 * font.rem);
  return { ticks: spaced(ticks, y, rows, row), length: rows };
}

export function horizontalAxis(x: Axis, length: number, font: Font): { ticks: Tick[]; slanted: boolean } {
  const air = 0.6 * font.size;
  if (x.hidden) return { ticks: [], slanted: false };
  if (!x.ticks) {
    for (
      let most = Math.max(1, Math.min(x.whole ? 21 : 10, Math.floor(length / ((x.whole ? 1.25 : 1.75) * font.rem))));
      ;
      most--
    ) {
      const ticks = numberTicks(x, most);
      const kept = spaced(ticks, x, length, widest(ticks, font) + 2 * air);
      if (kept.length === ticks.length || most === 1) return { ticks: kept, slanted: false };
    }
  }
  const named = namedTicks(x);
  const places = named.map(([at]) => share(x, at) * length);
  const room = Math.min(length, ...places.slice(1).map((place, index) => place - (places[index] ?? 0))) - air;
  const wrapped = named.map(([at, name]): Tick => [at, wrap(name, room, font).join("\n")]);
  if (widest(wrapped, font) <= room && lineCount(wrapped) <= 4) return { ticks: wrapped, slanted: false };
  // A reader can fill in the numbers or dates that are left out, but not the names.
  if (named.every(([, name]) => !/\p{L}{2}/u.test(name)) && widest(named, font) < length / 2) {
    return { ticks: spaced(named, x, length, widest(named, font) + 2 * air), slanted: false };
  }
  const lines = Math.max(1, Math.min(3, Math.floor((room * Math.SQRT1_2) / font.lineHeight)));
  const shown = spaced(named, x, length, 1.35 * font.size);
  return {
    ticks: shown.map(([at, name]) => [at, fitLines(name, (lines > 1 ? 6.5 : 8) * font.rem, lines, font)]),
    slanted: true,
  };
}

function fitPanel(panel: Panel, space: number, alone: boolean, font: Font, leastLeft = 0): Frame {
  const y = verticalAxis(panel, space, alone, font);
  let left = Math.max(leastLeft, y.ticks.length ? widest(y.ticks, font) + TICK_ROOM * font.size + 1 : EDGE);
  let right = EDGE;
  const length = () => Math.max(font.rem, Math.min(space - left - right, y.length / (panel.aspect ?? 0)));
  let x = horizontalAxis(panel.x, length(), font);
  // Labels that stick out widen the margins, which may change the labels.
  for (let pass = 0; pass < 3; pass++) {
    const before = length();
    for (const [at, name] of x.ticks) {
      const reach =
        font.width(name) * (x.slanted ? Math.SQRT1_2 : 0.5) + (x.slanted ? lineCount(x.ticks) * font.size * 0.5 : 1);
      left = Math.max(left, reach - share(panel.x, at) * before);
      if (!x.slanted) right = Math.max(right, reach - (1 - share(panel.x, at)) * before);
    }
    if (length() === before) break;
    x = horizontalAxis(panel.x, length(), font);
  }
  const depth = lineCount(x.ticks) * font.lineHeight;
  const labels = x.slanted ? (widest(x.ticks, font) + depth) * Math.SQRT1_2 + 2 : depth;
  const drop = x.slanted ? ((depth - font.lineHeight) / 2) * Math.SQRT1_2 : 0;
  const top = panel.y.hidden ? EDGE : 0.7 * font.size;
  const bottom = panel.x.hidden ? top : labels + TICK_ROOM * font.size + 2;
  const width = left + length() + right;
  const height = Math.round(top + (panel.aspect ? panel.aspect * length() : y.length) + bottom);
  return { panel, width, height, top, right, bottom, left, xTicks: x.ticks, yTicks: y.ticks, slanted: x.slanted, drop };
}

export function fitChart(chart: ChartOutput, width: number, font: Font): { columns: number; frames: Frame[] } {
  const { panels } = chart;
  const wordy = panels.some(
    ({ x, y, marks }) => x.ticks || y.ticks || marks.some((mark) => mark.type === "text" || mark.type === "heat"),
  );
  const fitting = Math.floor((width / font.rem + GAP) / ((wordy ? 14 : 8.5) + GAP));
  const columns = Math.max(1, Math.min(chart.columns, fitting));
  const space = Math.min(Math.floor((width - (columns - 1) * GAP * font.rem) / columns), WIDEST * font.rem);
  const alone = panels.length === 1;
  const frames = panels.map((panel) => fitPanel(panel, space, alone, font));
  // Panels are compared by eye, so their x axes should line up.
  const plain = frames.filter(({ panel }) => !panel.aspect && !panel.y.ticks);
  const left = Math.max(0, ...plain.map((frame) => frame.left));
  const aligned = (frame: Frame) =>
    plain.includes(frame) && frame.left < left ? fitPanel(frame.panel, space, alone, font, left) : frame;
  return { columns, frames: frames.map(aligned) };
}
