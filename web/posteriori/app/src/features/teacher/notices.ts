/** What the teacher should know besides the marks: choices to make, files set aside, doubts, changed exercises. */
import type { Assignment } from "../../model/assignment/assignment";
import type { Marking } from "../../model/marking/answers";
import type { Row } from "../../model/marking/grades";
import type { Received, Refused } from "../../model/marking/intake";
import { commonMistakes } from "../../model/marking/mistakes";
import { groupBy } from "../../model/marking/names";
import type { Unplaced } from "../../model/marking/record-keys";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { textOf } from "../../widgets/exercise/feedback";
import { isOwnName, quoted } from "../../widgets/exercise/paper";
import { removedFrom } from "../assignment/course";
import { nameAndNumber } from "../assignment/wording";
import { numberOf } from "./catalogue";
import { chooseAnswers, chooseGrade } from "./choices";
import { decisionsInWords } from "./describe";
import { absenceOf, doubtsAbout, labelOf, reasonsOf } from "./notes";
import { askWhose, labelOfUnplaced } from "./unplaced";

const MISTAKES_SHOWN = 8;
/** The groups that the teacher has opened or closed, which stay so when they are drawn again. */
const opened = new Map<string, boolean>();

function group(name: string, items: HTMLElement[], count = items.length): HTMLElement[] {
  if (items.length === 0) return [];
  const summary = element("summary", {}, `${say(`teacher.${name}`)} (${count})`);
  const open = opened.get(name) ?? items.length <= 10;
  summary.addEventListener("click", () => opened.set(name, !details.open));
  const details = element("details", { "data-testid": name, open }, summary, element("ul", {}, ...items));
  return [details];
}

function fileLine(file: string, reason: string): HTMLElement {
  return element("li", {}, element("code", {}, file), ` ${reason}`);
}

function studentLine({ person }: Row, text: string, action: string, onClick: () => void): HTMLElement {
  return actionLine(labelOf(person), text, action, onClick);
}

function actionLine(label: string, text: string, action: string, onClick: () => void): HTMLElement {
  const opener = button(action, onClick, { class: "quiet", "aria-label": `${action}: ${label}` });
  return element("li", {}, element("strong", {}, label), ` ${text} `, opener);
}

/** What keeps a grade from being final, besides answers to mark. */
export function choices(
  rows: Row[],
  { markbook }: Marking,
  review: (row: Row) => void,
  onChange: () => void,
): HTMLElement[] {
  const items = rows.flatMap((row) =>
    row.open.flatMap((reason) => {
      if (reason === "pending" || reason === "unplaced") return [];
      if (reason === "foreign") return studentLine(row, absenceOf(row), say("teacher.see"), () => review(row));
      if (reason === "namesake") {
        return row.person.listed
          ? []
          : studentLine(row, say("teacher.note_namesake"), say("teacher.choose"), () => review(row));
      }
      const choose = reason === "files_differ" ? chooseAnswers : chooseGrade;
      const text = reasonsOf({ ...row, open: [reason] }).join(" ");
      return studentLine(row, text, say("teacher.choose"), () => choose(row, markbook).then(onChange));
    }),
  );
  return group("choices", items);
}

export function unplacedMarks(
  unplaced: Unplaced[],
  rows: Row[],
  { markbook }: Marking,
  onChange: () => void,
): HTMLElement[] {
  const items = unplaced.map((marks) =>
    actionLine(
      labelOfUnplaced(marks),
      decisionsInWords(marks.decisions, numberOf).replaceAll("\n", " · "),
      say("teacher.choose"),
      () => askWhose(marks, rows, markbook, onChange),
    ),
  );
  return group("unplaced", items);
}

export function refusedFiles(refused: Refused[], rows: Row[]): HTMLElement[] {
  const copies = rows.flatMap(({ person }) => person.copies.map(({ file }) => ({ file, reason: "copy" })));
  return group(
    "refused",
    [...refused, ...copies].map(({ file, reason }) => fileLine(file, say(`assignment.file_${reason}`))),
  );
}

export function otherAssignments(files: Received[], open: (files: Received[]) => void): HTMLElement[] {
  const items = [...groupBy(files, ({ assignment }) => assignment.id).values()].map((same) => {
    const title = same[0]?.assignment.title ?? "";
    const names = same.map(({ file, student }) => fileLine(file, nameAndNumber(student)));
    const opener = button(say("teacher.open_other"), () => open(same));
    return element(
      "li",
      {},
      element("p", {}, say("teacher.belongs_to", { title }), " ", opener),
      element("ul", {}, ...names),
    );
  });
  return group("other_assignments", items, files.length);
}

export function changedExercises(
  rows: Row[],
  { assignment, tasks, markbook }: Marking,
  onChange: () => void,
): HTMLElement[] {
  const changed = tasks.flatMap(({ exercise, place }, index) => {
    const affected = rows.filter(({ answers }) => {
      const { response, state } = answers[index] ?? {};
      return response && state !== "blank" && response.fingerprint !== exercise.fingerprint;
    });
    if (affected.length === 0) return [];
    const box = element("input", { type: "checkbox", checked: markbook.acceptsChange(exercise.fingerprint) });
    box.addEventListener("change", () => {
      markbook.acceptChange(exercise.fingerprint, box.checked);
      onChange();
    });
    const students = affected.map(({ person }) => labelOf(person)).join(", ");
    const accept = element("label", { class: "option" }, box, element("span", {}, say("teacher.accept_change")));
    return element("li", {}, say("teacher.exercise_changed", { place, id: exercise.number, students }), accept);
  });
  const outdated = tasks.flatMap(({ exercise: { number, fingerprint }, place }, index) => {
    const waits = ({ answers: { [index]: answer } }: Row) => answer?.isPending && answer.markedBy !== fingerprint;
    return rows.some(waits) ? element("li", {}, say("teacher.marks_outdated", { place, id: number })) : [];
  });
  const removed = removedFrom(assignment).map((id) => element("li", {}, say("teacher.exercise_removed", { id })));
  return group("changed", [...changed, ...outdated, ...removed]);
}

export function doubts(rows: Row[], assignment: Assignment, review: (row: Row) => void): HTMLElement[] {
  const items = rows.flatMap((row) => {
    const found = doubtsAbout(row, assignment).join(" ");
    return found ? studentLine(row, found, say("teacher.see"), () => review(row)) : [];
  });
  return group("doubts", items);
}

export function missingStudents(rows: Row[]): HTMLElement[] {
  const missing = rows.filter(({ person }) => person.senders.length === 0);
  // Before the first file comes, the whole class would be missing.
  if (missing.length === rows.length) return [];
  return group(
    "missing",
    missing.map(({ person }) => element("li", {}, labelOf(person))),
  );
}

export function mistakes(rows: Row[]): HTMLElement {
  const items = commonMistakes(rows)
    .slice(0, MISTAKES_SHOWN)
    .map(({ example: { answer, slip }, students, places }) => {
      const { exercise } = answer.task;
      const where = places.map((place) => say("teacher.column", { place })).join(", ");
      const { key = "", name = "", feedback = "" } = exercise.slips[slip] ?? {};
      return element(
        "li",
        {},
        textOf(exercise, answer.variant, isOwnName(exercise, key) ? quoted(name) + feedback : name),
        element(
          "small",
          {},
          say("teacher.mistake_count", {
            students,
            of: rows.filter(({ answers }) => answers.some(({ response }) => response)).length,
            where,
          }),
        ),
      );
    });
  return items.length ? element("ol", {}, ...items) : element("p", {}, say("teacher.no_mistakes"));
}
