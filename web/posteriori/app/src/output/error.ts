import { element } from "../page/dom";
import type { ErrorOutput } from "./outputs";
import { withCode } from "./prose";

export function renderError({ traceback, message, explanation }: ErrorOutput): HTMLElement {
  return element(
    "div",
    { class: "output-error" },
    element("pre", {}, traceback, element("strong", {}, message)),
    explanation ? element("p", { class: "output-explanation" }, ...withCode(explanation)) : null,
  );
}
