/** An assignment's marks as a table, and any table as a file for a spreadsheet. */
import type { Marking } from "../../model/marking/answers";
import { type Cell, type Dialect, writeCsv } from "../../model/marking/csv";
import type { Row } from "../../model/marking/grades";
import { download } from "../../platform/dom";
import { say } from "../../platform/messages";
import { onDemand } from "../../widgets/dialog/dialog";
import { fileName, formatPoints } from "../assignment/wording";
import { nameOfPerson, notesOn, placesOf } from "./notes";

/** Connects the buttons of the template's `spreadsheet_buttons`. `make` gives the parts of a name, and the table. */
export function offerSpreadsheets(within: HTMLElement, make: () => [string[], Cell[][]]): void {
  for (const option of within.querySelectorAll<HTMLElement>("[data-dialect]")) {
    option.addEventListener("click", () => {
      const [[name, table], { dialect }] = [make(), option.dataset];
      if (dialect !== "xlsx")
        return download(fileName(name, "csv"), writeCsv(table, dialect as Dialect), "text/csv;charset=utf-8");
      onDemand(async () => {
        const { writeWorkbook } = await import("../../model/marking/workbook");
        download(fileName(name, "xlsx"), (await writeWorkbook(say("teacher.marks"), table)).slice());
      });
    });
  }
}

export function tableOfMarks(rows: Row[], { assignment, tasks }: Marking): Cell[][] {
  const heading = (name: string) => say(`teacher.${name}`);
  const exercises = tasks.map(({ place, exercise, points }) =>
    say("teacher.csv_exercise", { place, id: exercise.id, points: formatPoints(points) }),
  );
  const hasEmails = rows.some(({ person }) => person.student.email);
  const last = ["points", "grade", "notes", "comments", ...(hasEmails ? ["email"] : [])];
  const lines = rows.map((row) => {
    const { person, answers, decisions } = row;
    const comments = answers.map(
      (answer) => answer.ruling.comment && `${placesOf([answer])}: ${answer.ruling.comment}`,
    );
    return [
      nameOfPerson(person),
      person.student.number,
      ...tasks.map((_, at) => (answers[at]?.isPending ? undefined : answers[at]?.points)),
      row.points,
      row.grade,
      notesOn(row, assignment).join(" "),
      [decisions.comment, ...comments].filter(Boolean).join(" | "),
      ...(hasEmails ? [person.student.email] : []),
    ];
  });
  return [[heading("name"), heading("number"), ...exercises, ...last.map(heading)], ...lines];
}
