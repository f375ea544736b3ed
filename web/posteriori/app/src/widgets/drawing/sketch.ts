import { indexAt, raised, stroked, within } from "../../model/drawing/sketch";
import type { SketchField } from "../../model/outputs/outputs";
import { button, element } from "../../platform/dom";
import { formatNumber, say } from "../../platform/messages";
import { svgElement } from "../chart/svg";
import { follow, type Parts, spotOf, takeArrow, ticks } from "./pad";

// The keys move a cursor among so many places, and raise or lower a hill around it.
const PLACES = 20;
const RISE = 0.1;
const REACH = 0.15;
/** A finger that has come this far across is drawing, and not beginning to scroll. */
const SURE_PIXELS = 8;
/** The browser would scroll from a slope of 1, and the side of a hill is often steeper. */
const STEEPEST_STROKE = 2.5;

export function startSketch(field: SketchField, parts: Parts, change: (value: SketchField["value"]) => void): void {
  const { pad, tools, name, keysId } = parts;
  const [low, high] = field.limits;
  let heights = field.value.y;
  let cursor = PLACES / 2;
  const area = svgElement("path", { class: "chart-area chart-prior", opacity: 0.18 });
  const line = svgElement("path", { class: "chart-line chart-prior", "vector-effect": "non-scaling-stroke" });
  const picture = svgElement("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, area, line);
  const surface = element(
    "div",
    { role: "slider", tabindex: 0, "aria-label": name, "aria-describedby": keysId, "aria-valuemax": 100 },
    picture,
  );
  const warning = element("span", { role: "status" });
  pad.append(surface, ...ticks("x", field.limits));
  tools.append(
    button(say("output.start_again"), () => set(field.start.y), { class: "quiet" }),
    warning,
  );

  function draw(): void {
    const curve = heights.map((height, at) => `${at / (heights.length - 1)},${1 - height}`).join("L");
    line.setAttribute("d", `M${curve}`);
    area.setAttribute("d", `M0,1L${curve}L1,1Z`);
    const place = cursor / PLACES;
    const height = Math.round(100 * (heights[indexAt(heights, place)] ?? 0));
    surface.style.setProperty("--cursor", `${100 * place}%`);
    surface.setAttribute("aria-valuenow", String(height));
    const x = formatNumber(low + place * (high - low), 6);
    surface.setAttribute("aria-valuetext", say("drawing.height_at", { x, height }));
  }

  function set(next: number[]): void {
    heights = next;
    draw();
    const isCurve = heights.some((height) => height > 0);
    warning.textContent = isCurve ? "" : say("drawing.all_zero");
    if (isCurve) change({ y: heights });
  }

  let landing = { clientX: 0, clientY: 0 };
  const keepStroke = (move: TouchEvent) => {
    const { clientX, clientY } = move.touches[0] ?? landing;
    const isStroke = Math.abs(clientY - landing.clientY) < STEEPEST_STROKE * Math.abs(clientX - landing.clientX);
    if (isStroke && move.cancelable && move.touches.length === 1) move.preventDefault();
  };
  surface.addEventListener("touchmove", keepStroke, { passive: false });
  surface.onpointerdown = (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    const first = spotOf(down, surface);
    let last = first;
    let isDrawing = false;
    const before = heights;
    landing = down;
    follow(
      down,
      surface,
      (spot) => {
        isDrawing ||= down.pointerType === "mouse" || Math.abs(spot[0] - first[0]) * surface.clientWidth > SURE_PIXELS;
        if (!isDrawing) return;
        set(stroked(heights, last, spot));
        last = spot;
      },
      (isCancelled) => {
        if (isDrawing && isCancelled) set(before);
        // A tap pulls a hill to the finger, so the curve can be shaped with no dragging.
        const rise = first[1] - (heights[indexAt(heights, first[0])] ?? 0);
        if (!isDrawing && !isCancelled) set(raised(heights, first[0], rise, REACH));
      },
    );
  };
  surface.onkeydown = (event) => {
    const [across, up] = takeArrow(event) ?? [0, 0];
    cursor = within(cursor + across, 0, PLACES);
    if (up) set(raised(heights, cursor / PLACES, up * RISE, REACH));
    else draw();
  };
  draw();
}
