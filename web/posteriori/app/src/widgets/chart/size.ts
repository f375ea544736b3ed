import { type ChartOutput, heatMaps, isChart, type Style } from "../../model/outputs/chart";
import { fitChart, GAP, SCALE_HEIGHT } from "./frame";
import { currentFont } from "./text";

// In rem, as in chart.css.
const LINE = 1.25;
const DETAILS = 1.75;
const UNDER_LEGEND = 0.25;
const SWATCH = 2.9;

/** About how many pixels tall `drawChart` will be, so that the page can keep the space before it has loaded. */
export function chartHeight(chart: ChartOutput, width: number): number {
  const font = currentFont();
  const line = LINE * font.rem;
  if (!isChart(chart)) return line;
  const { columns, frames } = fitChart(chart, width, font);
  const space = (width - (columns - 1) * GAP * font.rem) / columns;

  // `scale` is the text's width relative to a tick label's.
  const textHeight = (text: string, scale: number, room: number) => line * Math.ceil((scale * font.width(text)) / room);
  const legendHeight = (legend: Style[], room: number) => {
    let height = legend.length ? UNDER_LEGEND * font.rem : 0;
    let used = Infinity;
    for (const { label } of legend) {
      const entry = 1.08 * font.width(label) + SWATCH * font.rem;
      used += entry;
      if (used <= room + font.rem) continue;
      height += line * Math.ceil(entry / (room + font.rem));
      used = entry;
    }
    return height;
  };

  const heights = frames.map(({ panel, height }) => {
    const { title, legend, x, y } = panel;
    const scales = heatMaps(panel).reduce(
      (sum, { scale }) => sum + SCALE_HEIGHT * font.rem + textHeight(scale.label, 1.08, space),
      0,
    );
    const labels = [x, y].reduce((sum, axis) => sum + (axis.hidden ? 0 : textHeight(axis.label, 1.08, space)), 0);
    return textHeight(title, 1.3, space) + legendHeight(legend, space) + labels + scales + height;
  });
  let total = textHeight(chart.title, 1.45, width) + legendHeight(chart.legend, width) + (DETAILS - GAP) * font.rem;
  for (let first = 0; first < heights.length; first += columns) {
    total += Math.max(...heights.slice(first, first + columns)) + GAP * font.rem;
  }
  return Math.round(total);
}
