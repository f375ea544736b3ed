import { element } from "../page/dom";
import type { ErrorOutput } from "./outputs";

export function renderError({ traceback, message }: ErrorOutput): HTMLElement {
  return element("div", { class: "output-error" }, element("pre", {}, traceback, element("strong", {}, message)));
}
