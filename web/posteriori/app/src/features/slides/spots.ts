/**
 * A place in the slides, as the address holds it: `#ID`, `#ID/3` for the third slide counting from the one that holds
 * ID, and `#ID/3/2` after two of its steps. So a link outlives changes to the rest of the lesson.
 */

import type { Slide } from "./slide";

export function spotOf(slides: Slide[], at: number): string {
  let from = at;
  while (from > 0 && !slides[from]?.anchor) from--;
  const steps = slides[at]?.stepsTaken ?? 0;
  const counts = steps > 0 ? [at - from + 1, steps] : at > from ? [at - from + 1] : [];
  return `#${[encodeURIComponent(slides[from]?.anchor ?? ""), ...counts].join("/")}`;
}

/** Any id of the lesson will do, as will Quarto's `#/ID`. Undefined if the slides have no such place. */
export function findSpot(slides: Slide[], hash: string): { at: number; steps: number } | undefined {
  const [, written = "", count = 1, steps = 0] = /^#?(?:\/(?=\D))?([^/]*)(?:\/(\d+))?(?:\/(\d+))?/.exec(hash) ?? [];
  const id = new URLSearchParams(`id=${written}`).get("id"); // Unlike decodeURIComponent, it never throws.
  const target = id ? document.getElementById(id) : undefined;
  const from = id ? slides.findIndex(({ root }) => root.contains(target ?? null)) : 0;
  if (from < 0) return undefined;
  const at = Math.min(from + Math.max(Number(count), 1) - 1, slides.length - 1);
  // A link to something on a slide must show it, even if it comes at a later step.
  const isInside = target && target.id !== slides[from]?.anchor;
  return { at, steps: isInside ? Infinity : Number(steps) };
}
