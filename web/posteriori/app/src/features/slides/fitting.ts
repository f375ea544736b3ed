/** Makes a slide fit its screen: code beside its output, then smaller pictures, and only then smaller text. */

import type { Slide } from "./slide";

interface Layout {
  scale: number;
  isBeside: boolean;
  /** The share of their full height that pictures and charts keep. */
  flatten: number;
}

const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
const FLATTENINGS = [0.4, 0.55, 0.7, 0.85, 1];
/** For what no layout can hold. It scrolls anyway, so it may as well be readable. */
const SCROLLING: Layout = { scale: 0.85, isBeside: true, flatten: 0.7 };

/** A picture gives up half its height before the text gives up a tenth of its size. */
const worth = ({ scale, flatten }: Layout) => scale + flatten / 5;

/** False if no layout holds it. */
function fit(slide: Slide): boolean {
  const { room, body } = slide;
  const { scrollTop } = room;
  room.removeAttribute("tabindex");
  const sides = body.querySelector(".cell, .exercise") ? [false, true] : [false];
  if (sides.some((isBeside) => fitsWith(slide, { scale: 1, flatten: 1, isBeside }))) return true;
  const [best] = sides.flatMap((it) => layoutsThatFit(slide, it)).sort((one, other) => worth(other) - worth(one));
  apply(body, best ?? SCROLLING);
  if (best) return true;
  // With a tabindex it gets its scroll bar, and the keyboard can reach it.
  room.tabIndex = 0;
  room.scrollTop = scrollTop;
  return false;
}

/** The largest text for each height of the pictures. Taller pictures never allow larger text, so one pass will do. */
function layoutsThatFit(slide: Slide, isBeside: boolean): Layout[] {
  const scales = [...SCALES];
  return (slide.body.querySelector("img, .chart") ? FLATTENINGS : [1]).flatMap((flatten) => {
    while (scales[0] && !fitsWith(slide, { scale: scales[0], flatten, isBeside })) scales.shift();
    return scales[0] ? [{ scale: scales[0], flatten, isBeside }] : [];
  });
}

/** For paper and the overview, which cannot scroll. */
export function fitWhole(slide: Slide): void {
  if (fit(slide)) return;
  slide.room.removeAttribute("tabindex");
  let { scale } = SCROLLING;
  while (scale > 0.05 && !fitsWith(slide, { ...SCROLLING, scale })) scale *= 0.9;
}

function fitsWith(slide: Slide, layout: Layout): boolean {
  apply(slide.body, layout);
  return fits(slide);
}

function apply(body: HTMLElement, { scale, isBeside, flatten }: Layout): void {
  body.style.setProperty("--scale", String(scale));
  body.style.setProperty("--flatten", String(flatten));
  body.classList.toggle("shrunk", scale < 1);
  body.classList.toggle("beside", isBeside);
  // Left to itself, a chart would follow its new width only after this layout had been judged.
  for (const gauge of body.querySelectorAll<HTMLElement & { onResize(width: number): void }>("chart-gauge")) {
    gauge.onResize(gauge.clientWidth);
  }
}

function fits({ room, body }: Slide): boolean {
  if (body.getBoundingClientRect().height > room.getBoundingClientRect().height) return false;
  const wide = [body, ...body.querySelectorAll(".scrolls, .maths, .columns > *")];
  return wide.every(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth + 1);
}

/** Fits the slide again as outputs, feedback, pictures and fonts arrive. Returns the way to stop. */
export function keepFitted(slide: Slide): () => void {
  const { root, body } = slide;
  const stageSize = () => `${root.offsetWidth} by ${root.offsetHeight}`;
  let fitted = { stage: "", height: 0 };
  let frame = 0;
  const observer = new ResizeObserver(() => {
    // Small changes leave the layout alone, so that a slider does not move from under the hand.
    const hasChanged = body.offsetHeight !== fitted.height && (!fits(slide) || body.offsetHeight < 0.9 * fitted.height);
    if (hasChanged || stageSize() !== fitted.stage) refit();
  });
  function refit(): void {
    // An observer that resizes what it watches is reported as an error.
    stop();
    fit(slide);
    fitted = { stage: stageSize(), height: body.offsetHeight };
    frame = requestAnimationFrame(() => [root, body].map((each) => observer.observe(each)));
    document.fonts.addEventListener("loadingdone", refit);
  }
  function stop(): void {
    observer.disconnect();
    cancelAnimationFrame(frame);
    document.fonts.removeEventListener("loadingdone", refit);
  }
  refit();
  return stop;
}
