/** The dialog in which the teacher reads answers, gives or overrides marks, and comments. Each keystroke is saved. */

import type { Graded, Row } from "../../model/marking/grades";
import type { Markbook } from "../../model/marking/markbook";
import { TOP_GRADE } from "../../model/marking/score";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, openDialog } from "../../widgets/dialog/dialog";
import { explain } from "../../widgets/exercise/feedback";
import { formatMoment, formatPoints, nameAndNumber } from "../assignment/wording";
import { answerGiven, answerKey, asTyped, question } from "./paper";
import { pointsIn } from "./points-field";
import { focusCell } from "./table";

export interface Reviewed {
  rows: Row[];
  markbook: Markbook;
  /** Marks a row again, after a decision. */
  update(index: number): void;
}

/** Whether it waits for a person, and not for Python. */
export function needsTeacher({ points, state }: Graded): boolean {
  return points === undefined && state !== "queued";
}

/** Exercise by exercise, so that the teacher marks one question for the whole class before the next. */
export function nextToMark(
  rows: Row[],
  after?: [row: number, answer: number],
): [row: number, answer: number] | undefined {
  const count = rows.length * (rows[0]?.answers.length ?? 0);
  const start = after ? after[1] * rows.length + after[0] + 1 : 0;
  for (let step = 0; step < count - (after ? 1 : 0); step++) {
    const at = (start + step) % count;
    const [row, column] = [at % rows.length, Math.floor(at / rows.length)];
    if (needsTeacher(rows[row]?.answers[column] as Graded)) return [row, column];
  }
  return undefined;
}

/** Without `column`, all of a student's answers and their grade. */
export function review(reviewed: Reviewed, firstRow: number, firstColumn?: number): void {
  const content = element("div");
  const dialog = openDialog("", content);
  dialog.classList.add("coursework", "review");
  let place: [number, number | undefined];
  dialog.addEventListener("close", () => focusCell(...place));

  function show(index: number, column?: number): void {
    place = [index, column];
    const row = reviewed.rows[index] as Row;
    const answers = column === undefined ? row.answers : row.answers.slice(column, column + 1);
    const go = (label: string, target?: [number, number | undefined], attributes = {}) =>
      button(say(`teacher.${label}`), () => target && show(...target), { disabled: !target, ...attributes });
    const neighbour = (to: number): [number, number | undefined] | undefined => reviewed.rows[to] && [to, column];
    const next = column === undefined ? undefined : nextToMark(reviewed.rows, [index, column]);
    find("h2", dialog).textContent = nameAndNumber(row.file.student);
    content.replaceChildren(
      element(
        "p",
        { class: "fine-print" },
        say("teacher.saved_at", { file: row.file.file, moment: formatMoment(row.file.savedAt) }),
      ),
      column === undefined ? gradeForm(reviewed, index) : "",
      ...answers.map((answer) => answerSection(reviewed, index, answer)),
      actions(
        next !== undefined && go("next_to_mark", next, { class: "primary" }),
        go("previous_student", neighbour(index - 1)),
        go("next_student", neighbour(index + 1)),
      ),
    );
    const points = find("input", content);
    // Enter goes on, so a pile of written answers takes a number and a key each.
    points.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || points.getAttribute("aria-invalid") === "true") return;
      event.preventDefault();
      if (next && answers.some(needsTeacher)) show(...next);
      else dialog.close();
    });
    // On a phone, the keyboard would cover the answer.
    const first = matchMedia("(pointer: coarse)").matches ? find("button", dialog) : points;
    first.focus({ preventScroll: true });
    dialog.scrollTop = 0;
  }
  show(firstRow, firstColumn);
}

function answerSection({ markbook, rows, update }: Reviewed, index: number, answer: Graded): HTMLElement {
  const { task, variant, response, state, mark, ruling } = answer;
  const { exercise } = task;
  const rule = (changes: typeof ruling) => {
    markbook.rule((rows[index] as Row).person.key, answer.answerKey, changes);
    update(index);
  };
  const inset = (title: string, ...content: (Node | false | undefined)[]) =>
    element("div", { class: "inset" }, element("h4", {}, title), ...content);
  const effort = response && say("teacher.effort", { attempts: response.attempts, hints: response.hints });
  const seen = response?.solutionSeen && ` ${say("teacher.solution_seen")}`;
  const reasons = mark && (state !== "wrong" || exercise.kind !== "number" || mark.fields?.some(({ note }) => note));
  return element(
    "section",
    { "data-testid": "review" },
    element("h3", {}, say("assignment.question", { place: task.place }), " ", element("small", {}, exercise.id)),
    question(exercise, variant),
    inset(
      say("teacher.given"),
      response?.answer && state !== "blank" && answerGiven(exercise, variant, response.answer),
    ),
    element("p", { class: "verdict", "data-state": state }, say(`teacher.state_${state}`)),
    reasons && element("div", { class: "reasons" }, ...explain(exercise, variant, mark)),
    response?.scratch ? inset(say("teacher.scratch"), asTyped(response.scratch, "pre")) : undefined,
    inset(say("teacher.expected"), answerKey(exercise, variant)),
    effort ? element("p", { class: "fine-print" }, effort, seen) : undefined,
    decisionForm({
      label: say("teacher.your_points", { most: formatPoints(task.points) }),
      most: task.points,
      value: ruling.share && ruling.share * task.points,
      automatic: answer.share && answer.share * task.points,
      comment: ruling.comment,
      onValue: (points) => rule({ share: points && points / task.points }),
      onComment: (comment) => rule({ comment }),
    }),
  );
}

function gradeForm({ markbook, rows, update }: Reviewed, index: number): HTMLElement {
  const { person, decisions } = rows[index] as Row;
  const decide = (changes: Partial<typeof decisions>) => {
    markbook.decide(person.key, changes);
    update(index);
  };
  return decisionForm({
    label: say("teacher.your_grade"),
    most: TOP_GRADE,
    value: decisions.grade,
    comment: decisions.comment,
    onValue: (grade) => decide({ grade }),
    onComment: (comment) => decide({ comment }),
  });
}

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

function decisionForm({ label, most, value, automatic, comment, onValue, onComment }: Decision): HTMLElement {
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
