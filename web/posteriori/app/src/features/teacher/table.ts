/** The class as a table of students by exercise. */
import type { Graded, Row } from "../../model/marking/grades";
import type { Task } from "../../model/marking/score";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { formatPoints, pointsLabel } from "../assignment/wording";
import { absenceOf, nameOfPerson } from "./notes";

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
  const line = body.rows[row];
  // A row with no hand-in has no marks to stop at.
  const column = line?.querySelector(".absence") ? Math.min(answer + 2, 1) : answer + 2;
  line?.cells[column]?.querySelector("button")?.focus();
}

export function drawTable(rows: Row[], tasks: Task[]): void {
  const headings = tasks.map(({ place, exercise, points }) =>
    element(
      "th",
      { scope: "col" },
      say("teacher.column", { place }),
      element("small", {}, exercise.number),
      element("small", {}, pointsLabel(points)),
    ),
  );
  const [student, grade] = ["student", "grade"].map((name) => element("th", { scope: "col" }, say(`teacher.${name}`)));
  find("thead", table).replaceChildren(element("tr", {}, student, grade, ...headings));
  body.replaceChildren(...rows.map((row) => lineOf(row, tasks.length)));
  body.querySelector("button")?.setAttribute("tabindex", "0");
}

/** Keeps the row's buttons, since one may have the focus. */
export function redrawRow(index: number, row: Row): void {
  const line = body.rows[index];
  if (line) fillLine(line, row);
}

function lineOf(row: Row, columns: number): HTMLTableRowElement {
  const opener = () => element("button", { type: "button", tabindex: -1 });
  const cells = [undefined, ...row.answers].map(() => element("td", {}, opener()));
  if (row.answers.length === 0) cells.push(element("td", { class: "absence", colspan: columns }, absenceOf(row)));
  const line = element("tr", { "data-testid": "student" }, element("th", { scope: "row" }, opener()), ...cells);
  fillLine(line, row);
  return line;
}

function fillLine(line: HTMLTableRowElement, row: Row): void {
  const [name, grade, ...marks] = line.querySelectorAll("button");
  name?.replaceChildren(nameOfPerson(row.person), element("small", {}, row.person.student.number));
  grade?.replaceChildren(
    ...gradeShown(row.grade, row.open.length === 0),
    row.isReplaced || row.decisions.comment ? " ✎" : "",
  );
  for (const [index, answer] of row.answers.entries()) {
    const mark = marks[index] as HTMLButtonElement;
    const isRuled = answer.ruling.share !== undefined;
    mark.dataset.state = isRuled ? "ruled" : answer.state;
    mark.title = say(`teacher.state_${mark.dataset.state}`);
    mark.textContent = shown(answer) + (isRuled || answer.ruling.comment ? " ✎" : "");
  }
}

export function gradeShown(grade: number | undefined, isFinal: boolean): (Node | string)[] {
  if (grade === undefined) return ["—"];
  return [formatPoints(grade), isFinal ? "" : element("small", {}, say("teacher.so_far"))];
}

function shown({ points, isPending, state, ruling }: Graded): string {
  if (isPending) return say(state === "queued" ? "teacher.waiting" : "teacher.to_mark");
  if (ruling.share === undefined && state === "blank") return "—";
  return formatPoints(points) + (ruling.share === undefined && state === "unreadable" ? " ?" : "");
}
