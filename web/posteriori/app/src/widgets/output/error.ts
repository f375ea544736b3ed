import type { ErrorOutput } from "../../model/outputs/outputs";
import { element } from "../../platform/dom";
import { withCode } from "./prose";

export function renderError({ traceback, message, explanation }: ErrorOutput): HTMLElement {
  return element(
    "div",
    { class: "output-error" },
    element("pre", {}, traceback, element("strong", {}, message)),
    explanation ? element("p", { class: "output-explanation" }, ...withCode(explanation)) : null,
  );
}
