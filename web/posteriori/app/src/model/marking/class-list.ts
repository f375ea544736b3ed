/** Reads a class list as it is pasted: from a spreadsheet, a CSV, a PDF or an e-mail. */
import { nameWords, normalisedNumber, type Student } from "../assignment/assignment";
import { oneLine } from "../assignment/hand-in";

export interface ClassList {
  /** A name or a number may be empty, but not both. */
  students: Student[];
  /** Lines that gave no student. `reason` names a message. */
  leftOut: { line: string; reason: "not_a_student" | "rounded_number" | "repeated" }[];
}

interface Columns {
  names: number[];
  number: number;
}

export const LONGEST_LIST = 500_000;
const LONGEST_LINE = 2000;
// Headings are matched as `nameWords` gives them. The earlier pattern wins: "Nº" may only count the rows.
const NUMBER_HEADINGS = [
  /\b(matricula|registration|registro|n?usp|prontuario|enrol+ment|identificacao|(id|student) (number|no|id))\b|^(matr?|r ?a|dre)$/,
  /^(id|codigo|cod|code|cartao|numero|number)\b/,
];
const NAME_HEADING =
  /^((first|last|full|given|family|student|students|primeiro|ultimo) )?(nome|name|sobrenome|surname|apelido)s?\b|^(alun[oa]|estudante|discente|student)s?( a)?$/;
const SURNAME_HEADING = /sobrenome|surname|last|family|ultimo/;
const NOT_A_STUDENT =
  /^(turma|disciplina|curso|lista|relacao|professora?|prof|docente|semestre|periodo|pagina|total|fonte|gerado|emitido|class|course|list|teacher|term|page|source|generated|exported|report|sep)\b/;
const ROUNDED_BY_EXCEL = /^\d[.,]\d+e\+\d+$/i;
const DATE = /^(\d\d?[/.-]\d\d?[/.-](19|20)\d\d|\d{4}-\d\d-\d\d)$/;

export function readClassList(text: string): ClassList {
  const lines = text
    .normalize("NFKC")
    .split(/\r\n?|\n/)
    .map((line) => line.slice(0, LONGEST_LINE))
    .filter((line) => /[\p{L}\d]/u.test(line));
  const rows = rowsOf(lines);
  const header = headerOf(rows);
  const found = studentsIn(rows, header);
  const list: ClassList = { students: [], leftOut: [] };
  const seen = new Set<string>();
  for (const [index, student] of found.entries()) {
    if (lines[index] === lines[header]) continue;
    const line = oneLine(lines[index] ?? "");
    const key = student && (normalisedNumber(student.number) || words(student.name));
    if (!student || !key) list.leftOut.push({ line, reason: "not_a_student" });
    else if (ROUNDED_BY_EXCEL.test(student.number)) list.leftOut.push({ line, reason: "rounded_number" });
    else if (seen.has(key)) list.leftOut.push({ line, reason: "repeated" });
    else {
      seen.add(key);
      list.students.push(student);
    }
  }
  return list;
}

function words(text: string): string {
  return nameWords(text).join(" ");
}

function rowsOf(lines: string[]): string[][] {
  const isCommon = (mark: string) => 2 * lines.filter((line) => line.includes(mark)).length >= lines.length;
  const separator = ["\t", ";", "|", ","].find(isCommon) ?? "\t";
  const outsideQuotes = new RegExp(`[${separator}](?=(?:[^"]*"[^"]*")*[^"]*$)`);
  return lines.map((line) => line.split(outsideQuotes).map((cell) => oneLine(cell.replace(/^\s*[=']|"/g, ""))));
}

/** One for each row. */
function studentsIn(rows: string[][], header: number): (Student | undefined)[] {
  const columns = columnsOf(rows[header] ?? []);
  const found = rows.map((cells, index) => {
    if (index <= header || NOT_A_STUDENT.test(words(cells.join(" ")))) return undefined;
    return columns && cells.length > 1 ? fromColumns(cells, columns) : fromLine(cells);
  });
  // Where most have a number, a lone cell without one is a title or a footnote.
  const isNumbered = 2 * found.filter((student) => student?.number).length > found.filter(Boolean).length;
  const isLone = (index: number) => (rows[index] ?? []).filter(Boolean).length === 1 && !columns?.names.includes(0);
  return found.map((student, index) => (isNumbered && !student?.number && isLone(index) ? undefined : student));
}

/** The header's row, or -1. A word that fills its column, as "Student" does among Moodle's roles, is no heading. */
function headerOf(rows: string[][]): number {
  const counts = new Map<string, number>();
  for (const cell of rows.flat()) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const isRare = (cell: string) => (counts.get(cell) ?? 0) <= Math.max(1, rows.length / 2);
  const isHeading = (cell: string) => [NAME_HEADING, ...NUMBER_HEADINGS].some((heading) => heading.test(words(cell)));
  return rows.findIndex((cells) => !/\d{3}/.test(cells.join(" ")) && cells.filter(isRare).some(isHeading));
}

function columnsOf(header: string[]): Columns | undefined {
  const headings = header.map(words);
  const where = (pattern: RegExp) => headings.flatMap((heading, index) => (pattern.test(heading) ? index : []));
  const [number] = NUMBER_HEADINGS.flatMap(where);
  const named = where(NAME_HEADING).filter((index) => index !== number);
  const surnames = where(SURNAME_HEADING);
  const names = [named.find((index) => !surnames.includes(index)), named.find((index) => surnames.includes(index))];
  if (number === undefined || named.length === 0) return undefined;
  return { number, names: names.filter((index) => index !== undefined) };
}

function fromColumns(cells: string[], { names, number }: Columns): Student {
  const typed = cells[number] ?? "";
  return {
    name: oneLine(names.map((index) => cells[index] ?? "").join(" ")),
    number: /\d/.test(typed) ? wholeNumber(typed) : "",
  };
}

/** With no heading to go by: the first long number, and the first run of words. */
function fromLine(cells: string[]): Student {
  const line = cells
    .join("\t")
    .replace(/\S+@\S+/g, "\t")
    .replace(/^\s*\d{1,3}(?:[.)o°]\s|[.)](?=\p{L}))/u, "");
  const numeral = /[\p{L}\d][\p{L}\d./+-]*(?:,\d+e\+\d+)?/giu;
  const numbers = (line.match(numeral) ?? []).flatMap((token) =>
    token.split(/(?<=\d)-(?=\p{L}{2})|(?<=\p{L}{3})-(?=\d)/u),
  );
  const candidates = numbers.filter((token) => /\d/.test(token) && !DATE.test(token));
  const number = candidates.find((token) => normalisedNumber(token).length >= 4) ?? candidates.at(-1) ?? "";
  const runs = candidates.reduce((rest, token) => rest.replace(token, "\n"), line).split("\n");
  const parts = runs.map((run) => run.match(/\p{L}[\p{L}\p{M}'’., -]*/gu) ?? []).find((each) => each.length) ?? [];
  // A name of one word goes on in the next cell, as when the first name and the surname have a column each.
  const name = parts.slice(0, parts[0]?.trim().includes(" ") ? 1 : 2).join(" ");
  return { name: oneLine(name).replace(/[, -]+$/, ""), number: wholeNumber(number) };
}

/** A number that has been through a column of decimals ends in ".0". */
function wholeNumber(typed: string): string {
  return typed.replace(/^(\d{5,})[.,]0{1,2}$/, "$1");
}
