/** A drawn curve is its heights at evenly spaced places. Places and heights both run from 0 to 1. */

export type Spot = [place: number, height: number];

export const within = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** A finger cannot keep to the very edge. It would leave a cliff at the side, and never reach zero. */
const EDGE = 0.03;

const outToEdge = (share: number) => (share < EDGE ? 0 : share > 1 - EDGE ? 1 : share);
const rounded = (height: number) => Math.round(1000 * within(height)) / 1000;

/** The curve after a straight stroke, which leaves no gap however fast the finger moved. */
export function stroked(heights: number[], one: Spot, other: Spot): number[] {
  const [from = 0, start = 0, to = 0, end = 0] = [...one, ...other].map(outToEdge);
  const [first, last] = [indexAt(heights, from), indexAt(heights, to)];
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
