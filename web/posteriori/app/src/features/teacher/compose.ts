/** The form that makes an assignment. It is saved as it is typed, and locked once its link has been made. */
import { type Assignment, type Item, LIMITS } from "../../model/assignment/assignment";
import { Markbook, saveAssignment } from "../../model/marking/markbook";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { onDemand, openDialog } from "../../widgets/dialog/dialog";
import { exerciseById } from "../assignment/course";
import { linkTo } from "../assignment/link";
import { dueLabel, formatPoints, pointsLabel } from "../assignment/wording";
import { answerKey, question } from "./paper";
import { pointsIn } from "./points-field";

const form = find<HTMLFormElement>("#compose");
const field = (name: string) => find<HTMLInputElement>(`#${name}`, form);
const choices = [...form.querySelectorAll<HTMLElement>("[data-exercise]")].map((row) => ({
  row,
  exercise: row.dataset.exercise ?? "",
  box: find<HTMLInputElement>("[type=checkbox]", row),
  points: find<HTMLInputElement>(".points input", row),
}));

export class Composer {
  private assignment!: Assignment;

  constructor(private readonly onChange: (assignment: Assignment) => void) {
    form.addEventListener("input", () => this.read());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.issue();
    });
    find("#edit").addEventListener("click", () => {
      this.lock(false);
      field("title").focus();
    });
    for (const { row, exercise } of choices) {
      find("button", row).addEventListener("click", () => onDemand(() => preview(exercise)));
    }
  }

  show(assignment: Assignment): void {
    this.assignment = assignment;
    const [date = "", time = ""] = assignment.due.split("T");
    const { title, instructions } = assignment;
    for (const [name, value] of Object.entries({ title, instructions, date, time })) field(name).value = value;
    field("feedback").checked = assignment.feedback;
    field("solutions").checked = assignment.solutions;
    for (const { row, exercise, box, points } of choices) {
      const item = assignment.items.find((each) => each.exercise === exercise);
      box.checked = item !== undefined;
      box.disabled = !box.checked && row.hasAttribute("data-unavailable");
      points.value = formatPoints(item?.points ?? 1);
      points.removeAttribute("aria-invalid");
    }
    const lessons = [...form.querySelectorAll("details")];
    for (const lesson of lessons) lesson.open = lessons.length === 1 || lesson.querySelector(":checked") !== null;
    this.lock(new Markbook(assignment).isIssued);
    this.summarise();
  }

  private lock(isLocked: boolean): void {
    find<HTMLFieldSetElement>("#fields").hidden = isLocked;
    find("#issued").hidden = !isLocked;
    find("#edit").hidden = !isLocked;
    find("#editing-issued").hidden = isLocked || !new Markbook(this.assignment).isIssued;
    if (isLocked) describe(this.assignment);
  }

  private read(): void {
    const items = choices.flatMap(({ exercise, box, points }): Item[] => {
      if (!box.checked) return [];
      const before = this.assignment.items.find((item) => item.exercise === exercise)?.points;
      const typed = Math.round(100 * (pointsIn(points, LIMITS.points) ?? 0)) / 100;
      points.setAttribute("aria-invalid", String(!typed));
      return [{ exercise, points: typed || (before ?? 1) }];
    });
    const date = field("date").value;
    this.assignment = {
      ...this.assignment,
      title: field("title").value.trim(),
      instructions: field("instructions").value.trim(),
      due: date && [date, field("time").value].filter(Boolean).join("T"),
      items,
      feedback: field("feedback").checked,
      solutions: field("solutions").checked,
    };
    saveAssignment(this.assignment);
    this.summarise();
    this.onChange(this.assignment);
  }

  private summarise(): void {
    const { items } = this.assignment;
    const points = pointsLabel(items.reduce((sum, item) => sum + item.points, 0));
    find("#chosen").textContent = say("teacher.chosen", { count: items.length, points });
    find("#compose-problem").textContent = "";
  }

  /** The message that says what is wrong, and the field to mend. */
  private problem(): [string, HTMLElement | undefined] | undefined {
    const { title, items } = this.assignment;
    const badPoints = choices.find(({ box, points }) => box.checked && points.getAttribute("aria-invalid") === "true");
    if (!title) return ["title_needed", field("title")];
    if (field("date").validity.badInput || (field("time").value && !field("date").value))
      return ["date_needed", field("date")];
    if (items.length === 0) return ["exercise_needed", undefined];
    if (items.length > LIMITS.items) return ["too_many_exercises", undefined];
    return badPoints && ["points_needed", badPoints.points];
  }

  private issue(): void {
    const [problem, culprit] = this.problem() ?? [];
    if (problem) {
      find("#compose-problem").textContent = say(`teacher.${problem}`);
      culprit?.closest("details")?.setAttribute("open", "");
      culprit?.focus();
      return;
    }
    const { assignment } = this;
    new Markbook(assignment).issue();
    this.lock(true);
    find("#get-link").focus();
    onDemand(async () => {
      const { showLink } = await import("../../widgets/share/link-dialog");
      showLink(assignment.title, await linkTo(assignment), say("teacher.link_explanation"));
    });
  }
}

function describe(assignment: Assignment): void {
  const access = (name: "feedback" | "solutions") => say(`teacher.${name}_${assignment[name] ? "open" : "closed"}`);
  const items = assignment.items.map(({ exercise, points }) => {
    const label = choices.find((choice) => choice.exercise === exercise)?.row.querySelector(".exercise-name");
    return element("li", {}, label?.cloneNode(true) ?? exercise, ` (${pointsLabel(points)})`);
  });
  find("#issued").replaceChildren(
    element("h3", {}, assignment.title),
    element(
      "p",
      { class: "fine-print" },
      [dueLabel(assignment), access("feedback"), access("solutions")].filter(Boolean).join(" · "),
    ),
    element("p", { class: "as-typed" }, assignment.instructions),
    element("ol", {}, ...items),
  );
}

async function preview(id: string): Promise<void> {
  const exercise = await exerciseById(id);
  const variant = Math.min(1, exercise.variants.length - 1);
  const key = element(
    "div",
    { class: "inset" },
    element("h3", {}, say("teacher.expected")),
    answerKey(exercise, variant),
  );
  openDialog(say("exercise.exercise", { id }), question(exercise, variant), key).classList.add("coursework");
}
