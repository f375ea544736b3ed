/** Makes a slide fit its screen: code beside its output, then smaller pictures, and only then smaller text. */

import type { Slide } from "./slide";

interface Layout {
  scale: number;
  isBeside: boolean;
  /** The share of their full height that pictures and charts keep. */
  flatten: number;
}

const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
const FLATTENINGS = [1, 0.85, 0.7, 0.55, 0.4];
/** For what no layout can hold. It scrolls anyway, so it may as well be readable. */
const SCROLLING: Layout = { scale: 0.85, isBeside: true, flatten: 0.7 };

/** False if no layout holds it. */
function fit(slide: Slide): boolean {
  const { room, body } = slide;
  const { scrollTop } = room;
  room.removeAttribute("tabindex");
  let layouts = layoutsFor(body);
  for (let layout = layouts.shift(); layout; layout = layouts.shift()) {
    apply(body, layout);
    if (fits(slide)) return true;
    // Smaller text has both shorter lines and fewer of them, so height falls at best with the square of the scale.
    const { scale, flatten, isBeside } = layout;
    const hopeful = scale / Math.sqrt(crowding(slide)) + 0.03;
    layouts = layouts.filter((it) => it.isBeside !== isBeside || it.flatten < flatten || it.scale <= hopeful);
  }
  apply(body, SCROLLING);
  // With a tabindex it gets its scroll bar, and the keyboard can reach it.
  room.tabIndex = 0;
  room.scrollTop = scrollTop;
  return false;
}

/** For paper and the overview, which cannot scroll. */
export function fitWhole(slide: Slide): void {
  if (fit(slide)) return;
  slide.room.removeAttribute("tabindex");
  for (let scale = SCROLLING.scale; !fits(slide) && scale > 0.05; scale *= 0.9) {
    apply(slide.body, { ...SCROLLING, scale });
  }
}

function layoutsFor(body: HTMLElement): Layout[] {
  const heights = body.querySelector("img, .chart") ? FLATTENINGS : [1];
  const sides = body.querySelector(".cell, .exercise") ? [false, true] : [false];
  const layouts = SCALES.flatMap((scale) =>
    heights.flatMap((flatten) => sides.map((isBeside) => ({ scale, isBeside, flatten }))),
  );
  // A picture gives up a third of its height before the text gives up a tenth of its size.
  const worth = ({ scale, flatten }: Layout) => scale + flatten / 3.5;
  return layouts.sort((one, other) => worth(other) - worth(one));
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

function crowding({ room, body }: Slide): number {
  return body.getBoundingClientRect().height / room.getBoundingClientRect().height;
}

function fits(slide: Slide): boolean {
  const { body } = slide;
  if (crowding(slide) > 1) return false;
  const wide = [body, ...body.querySelectorAll(".scrolls, .maths, .columns > *")];
  return wide.every(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth + 1);
}

/** Fits the slide again as outputs, feedback, pictures and fonts arrive. Returns the way to stop. */
export function keepFitted(slide: Slide): () => void {
  let [fittedHeight, frame] = [0, 0];
  const observer = new ResizeObserver(() => {
    // Small changes leave the layout alone, so that a slider does not move from under the hand.
    const { offsetHeight } = slide.body;
    if (offsetHeight !== fittedHeight && (!fits(slide) || offsetHeight < 0.85 * fittedHeight)) refit();
  });
  function refit(): void {
    // An observer that resizes what it watches is reported as an error.
    stop();
    fit(slide);
    fittedHeight = slide.body.offsetHeight;
    frame = requestAnimationFrame(() => observer.observe(slide.body));
    addEventListener("resize", refit);
    document.fonts.addEventListener("loadingdone", refit);
  }
  function stop(): void {
    observer.disconnect();
    cancelAnimationFrame(frame);
    removeEventListener("resize", refit);
    document.fonts.removeEventListener("loadingdone", refit);
  }
  refit();
  return stop;
}
