/** Tells a screen reader how a run ended. The panes are not live regions, or a flood would be read out whole. */

import type { Output } from "../../model/outputs/outputs";
import { proseText } from "../../model/outputs/prose";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { withoutCodes } from "./text";

const LONGEST = 500;
const PAUSE_MS = 300;
const KEPT_MS = 10_000;

const region = document.body.appendChild(element("div", { class: "visually-hidden announcer", "aria-live": "polite" }));
let timer: ReturnType<typeof setTimeout>;

/** Of several in quick succession, as from a slider, only the last is put into words. */
export function announce(words: () => string): void {
  clearTimeout(timer);
  region.textContent = "";
  timer = setTimeout(() => {
    region.textContent = words().slice(0, LONGEST);
    timer = setTimeout(() => region.replaceChildren(), KEPT_MS);
  }, PAUSE_MS);
}

export function inWords(outputs: Output[]): string {
  const error = outputs.find((output) => output.kind === "error");
  return error ? spoken(error) : outputs.slice(0, LONGEST).map(spoken).join("");
}

function spoken(output: Output): string {
  switch (output.kind) {
    case "text":
      return withoutCodes(output.text);
    case "clear":
      return "";
    case "prose":
      return `${output.nodes.map(proseText).join("")} `;
    case "notice":
      return `${output.text} `;
    case "error": {
      const place = output.line ? say("output.error_at", { line: output.line }) : say("output.error");
      return `${place} ${output.explanation.replaceAll("`", "")} ${output.message.split("\n").at(-1)}`;
    }
    case "table":
      return `${output.title || say("output.table")}: ${say("output.rows", { rows: output.rows.length })} `;
    case "figure":
    case "animation":
      return `${output.description}. `;
    case "chart":
      return `${say("output.chart")} ${Array.isArray(output.panels) ? (output.panels[0]?.summary ?? "") : ""} `;
    case "controls":
      return inWords(output.outputs);
  }
}
