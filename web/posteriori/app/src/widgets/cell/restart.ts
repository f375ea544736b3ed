import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { python } from "../../runtime/python";

const SAID_MS = 4000;

/** The page's one button that starts a new Python. Code, outputs and pictures stay as they are. */
export function restartButton(): HTMLElement {
  const said = element("span", { class: "fine-print", role: "status" });
  const restart = () => {
    python.restart();
    said.textContent = say("cell.restart_done");
    setTimeout(() => said.replaceChildren(), SAID_MS);
  };
  const attributes = { class: "quiet", "data-testid": "restart", title: say("cell.restart_hint") };
  return element("span", { class: "restart" }, button(say("cell.restart"), restart, attributes), said);
}
