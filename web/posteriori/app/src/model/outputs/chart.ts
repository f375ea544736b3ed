/** What pycore/charts/layout.py produces. Anyone's code can forge it, so `isChart` checks it before any use. */
import { isList } from "./lists";

const COLORS = [
  ...["prior", "likelihood", "posterior"],
  ...["blue", "orange", "green", "purple", "red", "ink", "muted"],
] as const;
const DASHES = ["solid", "dashed", "dotted"] as const;
const ANCHORS = ["start", "middle", "end"] as const;

const MAX_PANELS = 36;
const MAX_MARKS = 500;
const MAX_TICKS = 1000;
const MAX_ITEMS = {
  line: 5000,
  area: 5000,
  band: 5000,
  curves: 250_000,
  contour: 100_000,
  heat: 40_000,
  rects: 20_000,
  points: 20_000,
  polygon: 100_000,
  text: 500,
  rule: 1,
};
const MAX_POINTS_IN_CHART = 500_000;
const MAX_TEXTS_IN_CHART = 5000;
const MAX_LABEL = 300;
const MAX_SUMMARY = 3000;

/** Null marks a gap. */
export type Values = (number | null)[];

export interface Style {
  type: keyof typeof MAX_ITEMS;
  label: string;
  color: (typeof COLORS)[number];
  dash: (typeof DASHES)[number];
  opacity: number;
  hollow?: boolean;
}

export type Mark = Style &
  (
    | { type: "line" | "area" | "polygon" | "curves" | "contour"; x: Values; y: Values }
    | { type: "band"; x: Values; low: Values; high: Values }
    | { type: "heat"; x: Values; y: Values; z: Values; scale: Axis }
    | { type: "points"; x: Values; y: Values; radius: number }
    | { type: "text"; x: Values; y: Values; text: string[]; anchor: (typeof ANCHORS)[number] }
    | { type: "rects"; left: Values; right: Values; bottom: Values; top: Values }
    | { type: "rule"; x?: Values; y?: Values }
  );

/** x and y are the cells' edges, and z holds their values row by row. */
export type Heat = Mark & { type: "heat" };

export interface Axis {
  label: string;
  limits: [number, number];
  ticks: [at: number, name: string][] | null;
  log: boolean;
  hidden: boolean;
  whole: boolean;
}

export interface Panel {
  title: string;
  summary: string;
  aspect: number | null;
  x: Axis;
  y: Axis;
  marks: Mark[];
  legend: Style[];
}

export interface ChartOutput {
  kind: "chart";
  title: string;
  columns: number;
  legend: Style[];
  panels: Panel[];
}

const isText = (value: unknown, most = MAX_LABEL) => typeof value === "string" && value.length <= 2 * most;
const isWithin = (value: number, low: number, high: number) => Number.isFinite(value) && value >= low && value <= high;

/** The mark's coordinates along x, and along y. */
export function coordinates(mark: Mark): [Values[], Values[]] {
  if (mark.type === "rule") return mark.x ? [[mark.x], []] : [[], [mark.y ?? []]];
  if (mark.type === "band") return [[mark.x], [mark.low, mark.high]];
  if (mark.type !== "rects") return [[mark.x], [mark.y]];
  return [
    [mark.left, mark.right],
    [mark.bottom, mark.top],
  ];
}

export function heatMaps({ marks }: Panel): Heat[] {
  return marks.filter((mark) => mark.type === "heat");
}

function isStyle(style: Style): boolean {
  return (
    Object.keys(MAX_ITEMS).includes(style?.type) &&
    COLORS.includes(style.color) &&
    DASHES.includes(style.dash) &&
    isText(style.label) &&
    isWithin(style.opacity, 0, 1)
  );
}

function isMark(mark: Mark): boolean {
  if (!isStyle(mark)) return false;
  const most = MAX_ITEMS[mark.type];
  const isColumn = (values: Values) => isList(values, most, (value) => value === null || Number.isFinite(value));
  return (
    coordinates(mark).flat().every(isColumn) &&
    (mark.type !== "heat" ||
      (isColumn(mark.z) && mark.z.length === (mark.x.length - 1) * (mark.y.length - 1) && isAxis(mark.scale))) &&
    (mark.type !== "points" || isWithin(mark.radius, 0, 100)) &&
    (mark.type !== "text" || (ANCHORS.includes(mark.anchor) && isList(mark.text, most, isText)))
  );
}

function isAxis(axis: Axis): boolean {
  if (!isList(axis?.limits, 2, (end) => isWithin(end, axis.log ? Number.MIN_VALUE : -1e305, 1e305))) return false;
  const isTick = (tick: [number, string]) => Array.isArray(tick) && Number.isFinite(tick[0]) && isText(tick[1]);
  return (
    Math.abs(axis.limits[1] - axis.limits[0]) > 0 &&
    isText(axis.label) &&
    (axis.ticks === null || isList(axis.ticks, MAX_TICKS, isTick))
  );
}

function isPanel(panel: Panel): boolean {
  return (
    isText(panel?.title) &&
    isText(panel.summary, MAX_SUMMARY) &&
    (panel.aspect === null || isWithin(panel.aspect, 0.01, 100)) &&
    isAxis(panel.x) &&
    isAxis(panel.y) &&
    isList(panel.marks, MAX_MARKS, isMark) &&
    isList(panel.legend, MAX_MARKS, isStyle)
  );
}

export function isChart(chart: ChartOutput): boolean {
  const wellFormed =
    isText(chart?.title) &&
    Number.isInteger(chart.columns) &&
    isWithin(chart.columns, 1, MAX_PANELS) &&
    isList(chart.legend, MAX_MARKS, isStyle) &&
    isList(chart.panels, MAX_PANELS, isPanel);
  if (!wellFormed) return false;
  let points = 0;
  let texts = 0;
  for (const panel of chart.panels) {
    texts += (panel.x.ticks?.length ?? 0) + (panel.y.ticks?.length ?? 0);
    for (const mark of panel.marks) {
      points += Math.max(...coordinates(mark).flatMap((columns) => columns.map((values) => values.length)));
      if (mark.type === "heat") points += mark.z.length;
      if (mark.type === "text") texts += mark.text.length;
    }
  }
  return chart.panels.length > 0 && points <= MAX_POINTS_IN_CHART && texts <= MAX_TEXTS_IN_CHART;
}
