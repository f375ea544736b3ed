import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";

/** Without `retry` it reloads the page, which is the only way to ask again for a script that failed to arrive. */
export function renderRetry(problem: string, retry?: () => void): HTMLElement {
  const again = retry ? button(say("output.try_again"), retry) : button(say("output.reload"), () => location.reload());
  return element("p", { class: "output-retry" }, element("span", {}, problem), again);
}
