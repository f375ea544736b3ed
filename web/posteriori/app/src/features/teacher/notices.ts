/** What the teacher should know besides the marks: files set aside, duplicates, doubts, changed exercises. */
import type { Assignment, Student } from "../../model/assignment/assignment";
import { commonMistakes, type Marking, type Row } from "../../model/marking/grades";
import type { Received, Refused } from "../../model/marking/intake";
import { groupBy } from "../../model/marking/roll";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { textOf } from "../../widgets/exercise/feedback";
import { removedFrom } from "../assignment/course";
import { formatMoment, nameAndNumber } from "../assignment/wording";

const MISTAKES_SHOWN = 8;

/** Sentences for the CSV. */
export function notesOn(row: Row, assignment: Assignment): string[] {
  const places = row.pending.map(({ task }) => say("teacher.column", { place: task.place })).join(", ");
  return [
    places && row.decisions.grade === undefined ? say("teacher.note_pending", { places }) : "",
    row.decisions.grade === undefined ? "" : say("teacher.note_grade_set"),
    row.person.files.length > 1 ? say("teacher.note_duplicates", { count: row.person.files.length }) : "",
    ...doubtsAbout(row, assignment),
  ].filter(Boolean);
}

function doubtsAbout({ person, file, answers }: Row, assignment: Assignment): string[] {
  const wasOpen =
    (file.assignment.feedback && !assignment.feedback) || (file.assignment.solutions && !assignment.solutions);
  const notSet = answers.some(
    ({ task }) => !file.assignment.items.some(({ exercise }) => exercise === task.exercise.id),
  );
  const unreadable = answers.some(({ state, ruling }) => state === "unreadable" && ruling.share === undefined);
  const doubts = [...person.doubts, wasOpen && "was_open", notSet && "older_link", unreadable && "unreadable"];
  return doubts.flatMap((doubt) => (doubt ? say(`teacher.doubt_${doubt}`) : []));
}

function group(name: string, items: HTMLElement[], count = items.length): HTMLElement[] {
  if (items.length === 0) return [];
  const summary = element("summary", {}, `${say(`teacher.${name}`)} (${count})`);
  return [element("details", { "data-testid": name, open: items.length <= 10 }, summary, element("ul", {}, ...items))];
}

function fileLine(file: string, reason: string): HTMLElement {
  return element("li", {}, element("code", {}, file), ` ${reason}`);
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

export function duplicates(rows: Row[], choose: (row: Row, file: Received) => void): HTMLElement[] {
  const items = rows
    .filter(({ person }) => person.files.length > 1)
    .map((row) => {
      const options = row.person.files.map((file) => {
        const radio = element("input", {
          type: "radio",
          name: `duplicate-${row.person.key}`,
          checked: file === row.file,
        });
        radio.addEventListener("change", () => choose(row, file));
        return element(
          "label",
          { class: "option" },
          radio,
          element("span", {}, `${formatMoment(file.savedAt)} `, element("code", {}, file.file)),
        );
      });
      const legend = element("legend", {}, say("teacher.which_counts", { student: nameAndNumber(row.file.student) }));
      return element("li", {}, element("fieldset", {}, legend, ...options));
    });
  return group("duplicates", items);
}

export function changedExercises(
  rows: Row[],
  { assignment, tasks, markbook }: Marking,
  onChange: () => void,
): HTMLElement[] {
  const changed = tasks.flatMap(({ exercise, place }, index) => {
    const affected = rows.filter(({ answers }) => {
      const response = answers[index]?.response;
      return response?.answer && response.fingerprint !== exercise.fingerprint;
    });
    if (affected.length === 0) return [];
    const box = element("input", { type: "checkbox", checked: markbook.acceptsChange(exercise.fingerprint) });
    box.addEventListener("change", () => {
      markbook.acceptChange(exercise.fingerprint, box.checked);
      onChange();
    });
    const students = affected.map(({ file }) => file.student.name).join(", ");
    const accept = element("label", { class: "option" }, box, element("span", {}, say("teacher.accept_change")));
    return element("li", {}, say("teacher.exercise_changed", { place, id: exercise.id, students }), accept);
  });
  const removed = removedFrom(assignment).map((id) => element("li", {}, say("teacher.exercise_removed", { id })));
  return group("changed", [...changed, ...removed]);
}

export function doubts(rows: Row[], assignment: Assignment): HTMLElement[] {
  const items = rows.flatMap((row) => {
    const found = doubtsAbout(row, assignment).join(" ");
    return found ? element("li", {}, element("strong", {}, nameAndNumber(row.file.student)), ` ${found}`) : [];
  });
  return group("doubts", items);
}

export function missingStudents(missing: Student[], listed: number): HTMLElement[] {
  if (listed > 0 && missing.length === 0) return [element("p", {}, say("teacher.nobody_missing"))];
  return group(
    "missing",
    missing.map((student) => element("li", {}, nameAndNumber(student))),
  );
}

export function mistakes(rows: Row[]): HTMLElement {
  const items = commonMistakes(rows)
    .slice(0, MISTAKES_SHOWN)
    .map(({ example: { answer, slip }, students, places }) => {
      const { exercise } = answer.task;
      const where = places.map((place) => say("teacher.column", { place })).join(", ");
      const { key = "", name = "", feedback = "" } = exercise.slips[slip] ?? {};
      // A wrong option or step is its own name, which says little without the reason against it.
      const isQuoted = key.includes("#") && (exercise.kind === "choice" || exercise.kind === "proof");
      return element(
        "li",
        {},
        textOf(exercise, answer.variant, isQuoted ? `<q>${name}</q>${feedback}` : name),
        element("small", {}, say("teacher.mistake_count", { students, of: rows.length, where })),
      );
    });
  return items.length ? element("ol", {}, ...items) : element("p", {}, say("teacher.no_mistakes"));
}
