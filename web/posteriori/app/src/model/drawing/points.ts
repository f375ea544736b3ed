/** Where a point may be along one axis of `Points`. */
import type { PointsAxis } from "../outputs/outputs";
import { within } from "./sketch";

/** The nearest multiple of the step that is inside the limits. */
export function snapped({ limits: [low, high], step }: PointsAxis, value: number): number {
  const slack = 1e-9;
  const steps = within(Math.round(value / step), Math.ceil(low / step - slack), Math.floor(high / step + slack));
  return within(Number((steps * step).toPrecision(12)), low, high);
}

/** `share` is 0 at the axis's start and 1 at its end. */
export function valueAt(axis: PointsAxis, share: number): number {
  const [low, high] = axis.limits;
  return snapped(axis, low + share * (high - low));
}

export function shareOf({ limits: [low, high] }: PointsAxis, value: number): number {
  return (value - low) / (high - low);
}

/** For each value, how many before it lie so near that their dots would hide its own. */
export function stackHeights(axis: PointsAxis, values: number[]): number[] {
  const near = (axis.limits[1] - axis.limits[0]) / 50;
  const heights: number[] = [];
  for (const value of values) {
    const taken = heights.filter((_, at) => Math.abs((values[at] ?? 0) - value) < near);
    let height = 0;
    while (taken.includes(height)) height++;
    heights.push(height);
  }
  return heights;
}
