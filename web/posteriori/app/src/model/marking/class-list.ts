/** Reads a class list: pasted text, a file of Moodle's, or a workbook's sheet. */
import Papa from "papaparse";
import { normalisedNumber, type Student } from "../assignment/assignment";
import { oneLine } from "../assignment/hand-in";
import { type Columns, columnsOf, headerOf, participantIn, plain, type Role } from "./columns";
import { isAboutTheList, studentsInLines } from "./list-lines";

/** Any of its fields may be empty, but not all. */
export interface Listed extends Student {
  email?: string;
  participant?: string;
  /** Its row, exactly as the file has it. */
  cells: string[];
}

export interface ClassList {
  /** Exactly as the file has it. Empty if there is none. */
  header: string[];
  columns: Columns;
  students: Listed[];
  /** Lines that gave no student. `reason` names a message. */
  leftOut: { line: string; reason: "not_a_student" | "repeated" }[];
  /** How many numbers a spreadsheet had shortened to 2.02E+11. Their students are kept, without them. */
  rounded: number;
  /** Whether a stray quotation mark made each line be read alone, which cuts any cell of several lines. */
  hasLooseQuote: boolean;
  /** The same for lists with the same columns. */
  layout: string;
}

/** The teacher's own choice of columns, which holds for lists of that layout only. */
export interface ChosenColumns {
  layout: string;
  columns: Columns;
}

export const LONGEST_LIST = 1_000_000;
const LONGEST_CELL = 500;
const SEPARATORS = ["\t", ";", "|", ","];
const ROUNDED_BY_EXCEL = /^\d[.,]\d+e\+\d+$/i;

/** `title` is the assignment's. */
export function readClassList(text: string, title = "", chosen?: ChosenColumns): ClassList {
  const { raw, hasLooseQuote } = tableIn(text);
  const rows = raw.map((cells) => cells.map(tidied));
  const at = headerOf(rows);
  const [heading = [], body] = [rows[at], rows.slice(at + 1)];
  const isHeaded = heading.filter(Boolean).length > 1;
  const layout = isHeaded ? heading.join("\t") : String(widthOf(body));
  const given = chosen?.layout === layout ? chosen.columns : isHeaded ? columnsOf(heading, body, title) : undefined;
  const found = given ? body.map((cells) => fromColumns(cells, given)) : studentsInLines(body);
  const header = isHeaded ? (raw[at] ?? []) : [];
  const columns = given ?? columnsSeen(body, found);
  const list: ClassList = { header, columns, students: [], leftOut: [], rounded: 0, hasLooseQuote, layout };

  const seen = new Set<string>();
  for (const [row, cells] of rows.entries()) {
    if (at >= 0 && cells.join() === heading.join()) continue;
    const student: Omit<Listed, "cells"> | undefined = found[row - at - 1];
    const isRounded = ROUNDED_BY_EXCEL.test(student?.number ?? "");
    const number = isRounded ? "" : wholeNumber(student?.number ?? "");
    const key = student && [normalisedNumber(number), plain(student.name), student.email, student.participant].join("");
    if (!student || !key || seen.has(key)) {
      list.leftOut.push({ line: oneLine(cells.join(" ")), reason: key ? "repeated" : "not_a_student" });
      continue;
    }
    seen.add(key);
    list.rounded += Number(isRounded);
    list.students.push({ ...student, number, cells: raw[row] ?? [] });
  }
  return list;
}

export function widthOf(rows: string[][]): number {
  return rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
}

/** The rows that hold anything. The separator is the one that gives a header, or else one that most lines have. */
function tableIn(text: string): { raw: string[][]; hasLooseQuote: boolean } {
  const lines = text.split(/\r\n?|\n/);
  const parse = (part: string, delimiter: string) => Papa.parse<string[]>(part, { delimiter, newline: "\n" });
  const top = lines.slice(0, 30).join("\n");
  const givesHeader = (mark: string) => {
    const rows = parse(top, mark).data;
    return (rows[headerOf(rows.map((cells) => cells.map(tidied)))]?.length ?? 0) > 1;
  };
  const written = lines.filter((line) => line.trim());
  const isCommon = (mark: string) => 2 * written.filter((line) => line.includes(mark)).length >= written.length;
  const separator = [...SEPARATORS, ":"].find(givesHeader) ?? SEPARATORS.find(isCommon) ?? "\t";
  const whole = parse(lines.join("\n"), separator);
  // A quotation mark that is never closed would swallow the students below it.
  const hasLooseQuote = whole.errors.length > 0;
  const rows = hasLooseQuote ? lines.flatMap((line) => parse(line, separator).data) : whole.data;
  return { raw: rows.filter((cells) => /[\p{L}\d]/u.test(cells.join(""))), hasLooseQuote };
}

/** Without the marks that keep a cell as text in a spreadsheet. */
function tidied(cell: string): string {
  return oneLine(
    cell
      .slice(0, LONGEST_CELL)
      .normalize("NFKC")
      .replace(/^\s*[=']|"/g, ""),
  );
}

function fromColumns(cells: string[], columns: Columns): Omit<Listed, "cells"> | undefined {
  const cell = (role: Role) => cells[columns[role] ?? -1] ?? "";
  const student = {
    name: oneLine(`${cell("name")} ${cell("surname")}`),
    number: /\d/.test(cell("number")) ? cell("number") : "",
    email: cell("email").includes("@") ? cell("email") : undefined,
    participant: participantIn(cell("participant")),
  };
  const isIdentified = student.email || student.participant || normalisedNumber(student.number).length >= 4;
  const filled = cells.filter(Boolean);
  const isFootnote = isAboutTheList(student.name || (filled[0] ?? "")) || (filled.length === 1 && !student.name);
  return isFootnote && !(isIdentified && (student.name || /^\S+$/.test(filled[0] ?? ""))) ? undefined : student;
}

/** Where the lines had their fields, to show the teacher. */
function columnsSeen(rows: string[][], found: (Omit<Listed, "cells"> | undefined)[]): Columns {
  const where = (holds: (cell: string, student: Omit<Listed, "cells">) => boolean) =>
    [...Array(widthOf(rows)).keys()].find((column) => {
      const matching = found.filter((student, row) => {
        const cell = rows[row]?.[column];
        return student && cell && holds(cell, student);
      });
      return 2 * matching.length > found.filter(Boolean).length;
    });
  return {
    name: where((cell, { name }) => name.startsWith(cell)),
    surname: where((cell, { name }) => name.endsWith(` ${cell}`)),
    number: where((cell, { number }) => cell === number),
    email: where((cell, { email }) => cell === email),
  };
}

/** A number that has been through a column of decimals ends in ".0". */
function wholeNumber(typed: string): string {
  return typed.replace(/^(\d{5,})[.,]0{1,2}$/, "$1");
}
