/** `Sketch` and `Points`. This keeps their place in the page, and their code is fetched only where one is shown. */
import type { DrawnField } from "../../model/outputs/outputs";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { renderRetry } from "../output/retry";

let made = 0;

export function renderDrawn(field: DrawnField, change: (value: DrawnField["value"]) => void): HTMLElement {
  const kind = field.type === "points" && !field.y ? "line" : field.type;
  const [name, keysId] = [field.label || field.name, `drawing-keys-${made++}`];
  const pad = element("div", { class: `pad pad-${kind}`, hidden: field.type === "points" });
  const tools = element("div", { class: "control-options" });
  const root = element(
    "div",
    { class: "control control-drawn", role: "group", "aria-label": name, "data-testid": field.type },
    element("p", {}, element("b", {}, name), " ", say(`drawing.${field.type}_how`)),
    pad,
    tools,
    element("p", { class: "drawing-keys", id: keysId }, say(`drawing.${field.type}_keys`)),
  );
  const parts = { root, pad, tools, name, keysId };
  const started =
    field.type === "sketch"
      ? import("./sketch").then(({ startSketch }) => startSketch(field, parts, change))
      : import("./points").then(({ startPoints }) => startPoints(field, parts, change));
  started.catch(() => tools.replaceWith(renderRetry(say("output.not_whole"))));
  return root;
}
