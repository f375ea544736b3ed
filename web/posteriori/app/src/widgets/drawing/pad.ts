/** What `Sketch` and `Points` share: ticks, and reading a finger or a key. */
import type { Spot } from "../../model/drawing/sketch";
import { element } from "../../platform/dom";
import { numberTicks } from "../chart/ticks";

export interface Parts {
  root: HTMLElement;
  pad: HTMLElement;
  tools: HTMLElement;
  /** Names what takes the focus, and tells of its keys. */
  name: string;
  keysId: string;
}

const MOST_TICKS = 6;
const ARROWS: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

export function ticks(along: "x" | "y", limits: [number, number]): HTMLElement[] {
  const [low, high] = limits;
  const axis = { limits, label: "", ticks: null, log: false, hidden: false, whole: false };
  return numberTicks(axis, MOST_TICKS).map(([at, name]) => {
    const tick = element("span", { class: `pad-tick-${along}`, "aria-hidden": "true" }, name);
    tick.style[along === "x" ? "left" : "bottom"] = `${(100 * (at - low)) / (high - low)}%`;
    return tick;
  });
}

/** From (0, 0) at the surface's bottom left to (1, 1) at its top right. */
export function spotOf({ clientX, clientY }: MouseEvent, surface: Element): Spot {
  const { left, bottom, width, height } = surface.getBoundingClientRect();
  return [(clientX - left) / width, (bottom - clientY) / height];
}

/** Follows one pointer until it lifts, or until the browser takes it to scroll the page. */
export function follow(
  down: PointerEvent,
  surface: HTMLElement,
  onMove: (spot: Spot) => void,
  onEnd: (isCancelled: boolean) => void = () => {},
): void {
  surface.setPointerCapture(down.pointerId);
  surface.onpointermove = (event) => event.pointerId === down.pointerId && onMove(spotOf(event, surface));
  surface.onpointerup = surface.onpointercancel = ({ pointerId, type }) => {
    if (pointerId !== down.pointerId) return;
    surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
    onEnd(type === "pointercancel");
  };
}

/** The direction of an arrow key, which then neither scrolls the page nor turns a slide. */
export function takeArrow(event: KeyboardEvent): Spot | undefined {
  const arrow = event.altKey || event.ctrlKey || event.metaKey ? undefined : ARROWS[event.key];
  if (!arrow) return undefined;
  event.preventDefault();
  event.stopPropagation();
  return arrow;
}
