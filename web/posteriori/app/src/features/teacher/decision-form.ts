/** A mark and a comment of the teacher's. Each keystroke is saved. */
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { formatPoints } from "../assignment/wording";
import { pointsIn } from "./points-field";

interface Decision {
  label: string;
  most: number;
  value?: number;
  /** What counts while the field is empty. */
  automatic?: number;
  comment?: string;
  onValue(value: number | undefined): void;
  onComment(comment: string | undefined): void;
}

export function decisionForm({ label, most, value, automatic, comment, onValue, onComment }: Decision): HTMLElement {
  const shown = (number?: number) => (number === undefined ? "" : formatPoints(number));
  const points = element("input", {
    inputmode: "decimal",
    autocomplete: "off",
    value: shown(value),
    placeholder: shown(automatic),
  });
  const remark = element("textarea", { rows: 2, maxlength: 2000 }, comment);
  const problem = element("p", { class: "alert", role: "alert" });
  points.addEventListener("focus", () => points.select());
  points.addEventListener("input", () => {
    const typed = pointsIn(points, most);
    const isInvalid = points.getAttribute("aria-invalid") === "true";
    problem.textContent = isInvalid ? say("teacher.points_out_of_range", { most: formatPoints(most) }) : "";
    // On the way to an impossible "15", the "1" was saved: go back to what was there before.
    onValue(isInvalid ? value : typed);
  });
  remark.addEventListener("input", () => onComment(remark.value.trim() || undefined));
  const field = (text: string, control: HTMLElement) =>
    element("label", { class: "form-field" }, element("span", {}, text), control);
  return element("div", { class: "decision" }, field(label, points), field(say("teacher.comment"), remark), problem);
}
