/** The dialog in which the teacher reads answers, gives or overrides marks, and comments. */

import type { Ruling } from "../../model/marking/decisions";
import { answerKeys, type Graded, type Row } from "../../model/marking/grades";
import { TOP_GRADE } from "../../model/marking/score";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, openDialog } from "../../widgets/dialog/dialog";
import { answerJudged, asTyped, expectedOf, inset } from "../../widgets/exercise/paper";
import { formatPoints } from "../assignment/wording";
import { decisionForm } from "./decision-form";
import { labelOf } from "./notes";
import { filesOf, type Reviewed, studentTools } from "./student-files";
import { focusCell } from "./table";

type Place = [row: number, answer?: number];

/** Whether it waits for a person, and not for Python. */
export function needsTeacher({ isPending, state }: Graded): boolean {
  return isPending && state !== "queued";
}

/** Exercise by exercise, so that the teacher marks one question for the whole class before the next. */
export function nextToMark(rows: Row[], after?: [row: number, answer: number]): Place | undefined {
  const count = rows.length * Math.max(0, ...rows.map(({ answers }) => answers.length));
  const start = after ? after[1] * rows.length + after[0] + 1 : 0;
  for (let step = 0; step < count - (after ? 1 : 0); step++) {
    const at = (start + step) % count;
    const [row, column] = [at % rows.length, Math.floor(at / rows.length)];
    const answer = rows[row]?.answers[column];
    if (answer && needsTeacher(answer)) return [row, column];
  }
  return undefined;
}

/** Without a column, all of a student's answers and their grade. Gives a function that shows them afresh. */
export function review(reviewed: Reviewed, ...first: Place): () => void {
  const content = element("div");
  const dialog = openDialog("", content);
  dialog.classList.add("coursework", "review");
  let place: Place;
  let shown: Row;
  dialog.addEventListener("close", () => focusCell(...place));
  const stayIfRefused = (event: Event) => {
    const refused = content.querySelector<HTMLElement>("[aria-invalid='true']");
    if (!refused) return;
    event.preventDefault();
    event.stopPropagation();
    refused.focus();
  };
  dialog.addEventListener(
    "click",
    (event) => (event.target as Element).closest("button") && stayIfRefused(event),
    true,
  );
  // A browser lets "cancel" be refused only once in a row, so Esc is stopped at the key.
  dialog.addEventListener(
    "keydown",
    (event) =>
      (event.key === "Escape" || (event.key === "Enter" && event.target instanceof HTMLInputElement)) &&
      stayIfRefused(event),
    true,
  );
  dialog.addEventListener("cancel", stayIfRefused);

  function show(index: number, column?: number): void {
    const rows = reviewed.rows();
    const row = rows[index] as Row;
    [place, shown] = [[index, column], row];
    const isWhole = column === undefined || row.answers.length === 0;
    const answers = isWhole ? row.answers : row.answers.slice(column, column + 1);
    const go = (label: string, target?: Place, attributes = {}) =>
      button(say(`teacher.${label}`), () => target && show(...target), { disabled: !target, ...attributes });
    const neighbour = (to: number): Place | undefined => rows[to] && [to, column];
    const next = column === undefined ? undefined : nextToMark(rows, [index, column]);
    find("h2", dialog).textContent = labelOf(row.person);
    content.replaceChildren(
      ...filesOf(row, reviewed),
      ...(isWhole ? [gradeForm(reviewed, row), studentTools(row, reviewed)] : []),
      ...answers.map((answer) => answerSection(reviewed, row, answer)),
      actions(
        next !== undefined && go("next_to_mark", next, { class: "primary" }),
        go("previous_student", neighbour(index - 1)),
        go("next_student", neighbour(index + 1)),
      ),
    );
    const points = find(".decision input", content);
    // Enter goes on, so a pile of written answers takes a number and a key each.
    points.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (next && answers.some(needsTeacher)) show(...next);
      else dialog.close();
    });
    // On a phone, the keyboard would cover the answer.
    const focused = matchMedia("(pointer: coarse)").matches ? find("button", dialog) : points;
    focused.focus({ preventScroll: true });
    dialog.scrollTop = 0;
  }
  show(...first);

  return () => {
    if (!dialog.open) return;
    const index = reviewed.rows().findIndex(({ person }) => person.id === shown.person.id);
    if (index < 0) dialog.close();
    else show(index, place[1]);
  };
}

function answerSection({ marking, update }: Reviewed, row: Row, answer: Graded): HTMLElement {
  const { task, response, ruling, isPending, share } = answer;
  const { exercise } = task;
  const rule = (changes: Ruling) => {
    marking.markbook.rule(row, answer.answerKey, changes);
    update(row);
  };
  const effort = response && say("teacher.effort", { attempts: response.attempts, hints: response.hints });
  const seen = response?.solutionSeen && ` ${say("teacher.solution_seen")}`;
  return element(
    "section",
    { "data-testid": "review" },
    element("h3", {}, say("assignment.question", { place: task.place }), " ", element("small", {}, exercise.number)),
    ...answerJudged(answer),
    response?.scratch ? inset(say("teacher.scratch"), asTyped(response.scratch, "pre")) : undefined,
    expectedOf(answer),
    effort ? element("p", { class: "fine-print" }, effort, seen) : undefined,
    decisionForm({
      label: say("teacher.your_points", { most: formatPoints(task.points) }),
      most: task.points,
      value: ruling.share && ruling.share * task.points,
      automatic: isPending ? undefined : share * task.points,
      comment: ruling.comment,
      onValue: (points) => rule({ share: points && points / task.points }),
      onComment: (comment) => rule({ comment }),
    }),
  );
}

function gradeForm({ marking, update }: Reviewed, row: Row): HTMLElement {
  const { decisions, answers, isReplaced } = row;
  const decide = (changes: Partial<typeof decisions>) => {
    marking.markbook.decide(row, changes);
    update(row);
  };
  return decisionForm({
    label: say(answers.length ? "teacher.your_grade" : "teacher.give_grade"),
    most: TOP_GRADE,
    value: isReplaced ? decisions.grade : undefined,
    automatic: row.computed,
    comment: decisions.comment,
    onValue: (grade) => decide({ grade, gradeFor: answerKeys(answers) }),
    onComment: (comment) => decide({ comment }),
  });
}
