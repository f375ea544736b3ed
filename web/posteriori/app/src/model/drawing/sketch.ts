/** A drawn curve is its heights at evenly spaced places. Places and heights both run from 0 to 1. */

export type Spot = [place: number, height: number];

export const within = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** A finger cannot begin or end on the very edge, and would leave a cliff there. */
const EDGE = 0.03;

const outToEdge = (place: number) => (place < EDGE ? 0 : place > 1 - EDGE ? 1 : place);
const rounded = (height: number) => Math.round(1000 * within(height)) / 1000;

/** The curve after a straight stroke, which leaves no gap however fast the finger moved. */
export function stroked(heights: number[], [from, start]: Spot, [to, end]: Spot): number[] {
  const [first, last] = [indexAt(heights, outToEdge(from)), indexAt(heights, outToEdge(to))];
  return heights.map((height, at) => {
    if ((at - first) * (at - last) > 0) return height;
    return rounded(first === last ? end : start + ((end - start) * (at - first)) / (last - first));
  });
}

/** The curve raised by `rise` at `place`, and by less and less up to `reach` away from it. */
export function raised(heights: number[], place: number, rise: number, reach: number): number[] {
  const middle = indexAt(heights, place);
  return heights.map((height, at) => {
    const distance = Math.abs(at - middle) / (heights.length - 1) / reach;
    return distance < 1 ? rounded(height + rise * Math.cos((distance * Math.PI) / 2) ** 2) : height;
  });
}

export function indexAt(heights: number[], place: number): number {
  return Math.round(within(place) * (heights.length - 1));
}
