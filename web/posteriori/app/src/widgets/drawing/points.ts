/** The dots are on a layer of their own, so a finger keeps hold of one while the chart below is drawn again. */
import { shareOf, snapped, stackHeights, valueAt } from "../../model/drawing/points";
import type { Spot } from "../../model/drawing/sketch";
import type { PointsAxis, PointsField } from "../../model/outputs/outputs";
import { button, element } from "../../platform/dom";
import { formatNumber, say } from "../../platform/messages";
import { follow, type Parts, spotOf, takeArrow, ticks } from "./pad";

type Value = PointsField["value"];
type Point = [x: number, y: number];

/** Arrow keys cross an axis in about this many presses. */
const PRESSES = 50;

const pointsIn = ({ x, y }: Value) => x.map((each, at): Point => [each, y?.[at] ?? 0]);

function nudged(axis: PointsAxis, value: number, direction: number): number {
  const stride = Math.max(axis.step, (axis.limits[1] - axis.limits[0]) / PRESSES);
  return direction ? snapped(axis, value + direction * stride) : value;
}

/** Keeps `layer` over the panel that has the points' limits, or else over their own pad. */
function keepOverChart(layer: HTMLElement, { root, pad }: Parts, { x, y }: PointsField): void {
  const picture = root.closest(".controls");
  if (!picture) return;
  const sheet = element("div", { class: "points-sheet" }, layer);
  pad.after(sheet);
  const wanted = `.chart-frame[data-x="${x.limits}"]${y ? `[data-y="${y.limits}"]` : ""}`;
  const place = () => {
    // Two sets of points cannot share a panel, where a tap would not say which it adds to.
    const isFirst = picture.querySelector("[data-testid='points']") === root;
    const frame = isFirst ? picture.querySelector(wanted) : null;
    layer.hidden = isFirst && !frame && picture.querySelector(".chart-awaited") !== null;
    pad.hidden = layer.hidden || frame !== null;
    const [box, whole] = [(frame ?? pad).getBoundingClientRect(), sheet.getBoundingClientRect()];
    // In percent, which holds on a slide that is scaled too.
    layer.style.left = `${(100 * (box.left - whole.left)) / whole.width}%`;
    layer.style.top = `${(100 * (box.top - whole.top)) / whole.height}%`;
    layer.style.width = `${(100 * box.width) / whole.width}%`;
    layer.style.height = `${(100 * box.height) / whole.height}%`;
  };
  new MutationObserver(place).observe(picture, { childList: true, subtree: true });
  new ResizeObserver(place).observe(picture);
  place();
}

export function startPoints(field: PointsField, parts: Parts, change: (value: Value) => void): void {
  const { x: across, y: up, least, most } = field;
  let points = pointsIn(field.value);
  let chosen = points.length - 1;
  const layer = element("div", { class: "points" });
  const dots = () => [...layer.children] as HTMLElement[];
  const pointAt = ([x, y]: Spot): Point => [valueAt(across, x), up ? valueAt(up, y) : 0];
  const spotAt = ([x, y]: Point): Spot => [shareOf(across, x), up ? shareOf(up, y) : 0];
  const status = element("span", { role: "status" });
  const addInMiddle = () => add([0.5, 0.5]) && dots()[chosen]?.focus({ preventScroll: true });
  parts.pad.append(...ticks("x", across.limits), ...(up ? ticks("y", up.limits) : []));
  parts.tools.append(
    button(say("drawing.add"), addInMiddle),
    button(say("drawing.remove"), remove),
    button(say("output.start_again"), () => set(pointsIn(field.start)), { class: "quiet" }),
    status,
  );

  function draw(): void {
    while (layer.children.length > points.length) layer.lastChild?.remove();
    while (layer.children.length < points.length) {
      const [min, max] = across.limits;
      const range = { "aria-valuemin": min, "aria-valuemax": max };
      layer.append(element("div", { role: "slider", "aria-describedby": parts.keysId, ...range }));
    }
    const stacks = up ? [] : stackHeights(across, asValue().x);
    for (const [at, dot] of dots().entries()) {
      const point = points[at] as Point;
      const [left, bottom] = spotAt(point);
      const [x = "", y = ""] = point.map((value) => formatNumber(value, 10));
      dot.style.cssText = `left:${100 * left}%;bottom:${100 * bottom}%;--stack:${stacks[at] ?? 0}`;
      dot.tabIndex = at === chosen ? 0 : -1;
      dot.setAttribute("aria-label", say("drawing.point", { place: at + 1, count: points.length }));
      dot.setAttribute("aria-valuenow", String(point[0]));
      dot.setAttribute("aria-valuetext", up ? say("drawing.pair", { x, y }) : x);
    }
  }

  function asValue(): Value {
    return { x: points.map(([x]) => x), ...(up && { y: points.map(([, y]) => y) }) };
  }

  function set(next: Point[], choose = next.length - 1): void {
    const isSame = String(next) === String(points);
    [points, chosen] = [next, choose];
    status.textContent = "";
    draw();
    if (!isSame) change(asValue());
  }

  function add(spot: Spot): boolean {
    const hasRoom = points.length < most;
    if (hasRoom) set([...points, pointAt(spot)]);
    else status.textContent = say("drawing.most", { most });
    return hasRoom;
  }

  function remove(): void {
    const others = points.filter((_, at) => at !== chosen);
    if (points.length > least) set(others, Math.min(chosen, others.length - 1));
    else status.textContent = say("drawing.least", { least });
  }

  function moveChosen(point: Point): void {
    const moved = points.map((each, at) => (at === chosen ? point : each));
    set(moved, chosen);
  }

  /** The dots' targets are larger than the dots and overlap, so the one on top need not be the one meant. */
  function nearest({ clientX, clientY }: PointerEvent): number {
    const distances = dots().map((dot) => {
      const { x, y, width, height } = dot.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    return distances.indexOf(Math.min(...distances));
  }

  let isOnDot = false;
  layer.onpointerdown = (down) => {
    parts.root.classList.add("by-pointer");
    isOnDot = down.target !== layer;
    if (!isOnDot || !down.isPrimary || down.button !== 0) return;
    down.preventDefault();
    set(points, nearest(down));
    const [[x, y], [grabX, grabY]] = [spotAt(points[chosen] as Point), spotOf(down, layer)];
    follow(down, layer, ([nowX, nowY]) => moveChosen(pointAt([x + nowX - grabX, y + nowY - grabY])));
  };
  // A click comes only from a tap, and never from a swipe that scrolls the page.
  layer.onclick = (click) => {
    if (isOnDot || add(spotOf(click, layer))) dots()[chosen]?.focus({ preventScroll: true });
  };
  parts.root.onkeyup = () => parts.root.classList.remove("by-pointer");
  layer.onkeydown = (event) => {
    const [point, arrow] = [points[chosen], takeArrow(event)];
    if (point && arrow) {
      const [x, y] = arrow;
      moveChosen([nudged(across, point[0], up ? x : x + y), up ? nudged(up, point[1], y) : 0]);
    } else if (["Delete", "Backspace"].includes(event.key)) remove();
    else if (["Enter", " "].includes(event.key)) set(points, (chosen + 1) % points.length);
    else return;
    event.preventDefault();
    event.stopPropagation();
    (dots()[chosen] ?? parts.tools.querySelector("button"))?.focus({ preventScroll: true });
  };
  draw();
  keepOverChart(layer, parts, field);
}
