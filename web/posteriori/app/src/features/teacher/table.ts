/** The class as a table of students by exercise, on screen and as a CSV. */
import type { Assignment, Student } from "../../model/assignment/assignment";
import { type CsvCell, type Dialect, writeCsv } from "../../model/marking/csv";
import type { Graded, Row } from "../../model/marking/grades";
import type { Task } from "../../model/marking/score";
import { download, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { fileName, formatPoints, pointsLabel } from "../assignment/wording";
import { notesOn } from "./notices";

const table = find<HTMLTableElement>("#marks");
const body = find<HTMLTableSectionElement>("tbody", table);

/** `open` gets the row's index, and the exercise's unless the name was chosen. */
export function connectTable(open: (row: number, answer?: number) => void): void {
  const placeOf = (target: EventTarget | null) => {
    const cell = (target as Element).closest("button")?.closest<HTMLTableCellElement>("td, th");
    return cell && { row: (cell.parentElement as HTMLTableRowElement).sectionRowIndex, column: cell.cellIndex };
  };
  body.addEventListener("click", ({ target }) => {
    const place = placeOf(target);
    if (place) open(place.row, place.column < 2 ? undefined : place.column - 2);
  });
  // The table is one stop for Tab, and arrows move within it: a class has thousands of marks.
  body.addEventListener("keydown", (event) => {
    const place = placeOf(event.target);
    const [down, right] =
      { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (!place || down === undefined || right === undefined) return;
    event.preventDefault();
    focusCell(place.row + down, place.column + right - 2);
  });
  body.addEventListener("focusin", ({ target }) => {
    body.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    (target as HTMLElement).tabIndex = 0;
  });
}

export function focusCell(row: number, answer = -2): void {
  body.rows[row]?.cells[answer + 2]?.querySelector("button")?.focus();
}

export function drawTable(rows: Row[], tasks: Task[]): void {
  const headings = tasks.map(({ place, exercise, points }) =>
    element(
      "th",
      { scope: "col" },
      say("teacher.column", { place }),
      element("small", {}, exercise.id),
      element("small", {}, pointsLabel(points)),
    ),
  );
  const [student, grade] = ["student", "grade"].map((name) => element("th", { scope: "col" }, say(`teacher.${name}`)));
  find("thead", table).replaceChildren(element("tr", {}, student, grade, ...headings));
  body.replaceChildren(...rows.map(lineOf));
  body.querySelector("button")?.setAttribute("tabindex", "0");
}

/** Keeps the row's buttons, since one may have the focus. */
export function redrawRow(index: number, row: Row): void {
  const line = body.rows[index];
  if (line) fillLine(line, row);
}

function lineOf(row: Row): HTMLTableRowElement {
  const opener = () => element("button", { type: "button", tabindex: -1 });
  const cells = [undefined, ...row.answers].map(() => element("td", {}, opener()));
  const line = element("tr", { "data-testid": "student" }, element("th", { scope: "row" }, opener()), ...cells);
  fillLine(line, row);
  return line;
}

function fillLine(line: HTMLTableRowElement, row: Row): void {
  const [name, grade, ...marks] = line.querySelectorAll("button");
  const { student } = row.file;
  const isProvisional = row.pending.length > 0 && row.decisions.grade === undefined;
  const isTouched = row.decisions.grade !== undefined || row.decisions.comment;
  name?.replaceChildren(student.name, element("small", {}, student.number));
  grade?.replaceChildren(
    formatPoints(row.grade),
    isProvisional ? element("small", {}, say("teacher.so_far")) : "",
    isTouched ? " ✎" : "",
  );
  for (const [index, answer] of row.answers.entries()) {
    const mark = marks[index] as HTMLButtonElement;
    const isRuled = answer.ruling.share !== undefined;
    mark.dataset.state = isRuled ? "ruled" : answer.state;
    mark.title = say(`teacher.state_${mark.dataset.state}`);
    mark.textContent = shown(answer) + (isRuled || answer.ruling.comment ? " ✎" : "");
  }
}

function shown({ points, state, ruling }: Graded): string {
  if (points === undefined) return say(state === "queued" ? "teacher.waiting" : "teacher.to_mark");
  if (ruling.share === undefined && state === "blank") return "—";
  return formatPoints(points) + (ruling.share === undefined && state === "unreadable" ? " ?" : "");
}

export function downloadCsv(
  assignment: Assignment,
  tasks: Task[],
  rows: Row[],
  missing: Student[],
  dialect: Dialect,
): void {
  const heading = (name: string) => say(`teacher.${name}`);
  const exercises = tasks.map(({ place, exercise, points }) =>
    say("teacher.csv_exercise", { place, id: exercise.id, points: formatPoints(points) }),
  );
  const header = [
    heading("name"),
    heading("number"),
    ...exercises,
    ...["points", "grade", "notes", "comments"].map(heading),
  ];
  const present = rows.map((row): CsvCell[] => {
    const { name, number } = row.file.student;
    const comments = row.answers.map(
      ({ task, ruling }) => ruling.comment && `${say("teacher.column", { place: task.place })}: ${ruling.comment}`,
    );
    const remarks = [
      notesOn(row, assignment).join(" "),
      [row.decisions.comment, ...comments].filter(Boolean).join(" | "),
    ];
    return [
      name,
      { identifier: number },
      ...row.answers.map(({ points }) => points),
      row.points,
      row.grade,
      ...remarks,
    ];
  });
  const absent = missing.map(({ name, number }): CsvCell[] => {
    const noMarks = Array<undefined>(tasks.length + 2).fill(undefined);
    return [name, { identifier: number }, ...noMarks, say("teacher.no_hand_in"), ""];
  });
  const csv = writeCsv([header, ...present, ...absent], dialect);
  download(fileName([heading("csv_name"), assignment.title], "csv"), csv, "text/csv;charset=utf-8");
}
