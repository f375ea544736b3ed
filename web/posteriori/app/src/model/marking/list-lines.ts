/** Finds the students in a list that has no headings to go by, as one copied from a PDF or an e-mail. */
import { nameWords, normalisedNumber, type Student } from "../assignment/assignment";
import { oneLine } from "../assignment/hand-in";
import { DATE, plain } from "./columns";

const ABOUT_THE_LIST =
  /^(turma|disciplina|curso|lista|relacao|professora?|prof|docente|semestre|periodo|total|fonte|gerado|emitido|class|course|list|teacher|term|source|generated|exported|report|sep)\b|^(pagina|page) \d{1,3}\b/;
const NUMERAL = /[\p{L}\d][\p{L}\d./+-]*(?:,\d+e\+\d+)?/giu;
const TERM = /^(19|20)\d\d([./-]?[12a-z])?$/i;
const EMAIL = /[^\s<(]+@[^\s>)]+/g;

/** Whether the text starts as a title, a total or a footnote does. */
export function isAboutTheList(text: string): boolean {
  return ABOUT_THE_LIST.test(plain(text));
}

/** One for each row. */
export function studentsInLines(rows: string[][]): ((Student & { email?: string }) | undefined)[] {
  const lines = rows.map(withoutTitles);
  // What most lines share, such as a group's code, is nobody's own number.
  const counts = new Map<string, number>();
  for (const token of lines.flatMap(numeralsIn)) counts.set(token, (counts.get(token) ?? 0) + 1);
  const isOwn = (token: string) => (counts.get(token) ?? 0) <= Math.max(2, lines.length / 2);
  const parts = lines.map(nameParts);
  // Where most names stop after one word, the surname has a column of its own.
  const isSplit = 2 * parts.filter(([first]) => first && !first.includes(" ")).length >= lines.length;
  const found = lines.map((line, row) => {
    const numerals = numeralsIn(line).filter(isOwn);
    const number = numerals.find(isLong) ?? numerals.at(-1) ?? "";
    const [first = "", second = ""] = parts[row] ?? [];
    const name = oneLine(isSplit || !first.includes(" ") ? `${first} ${second}` : first).replace(/[, -]+$/, "");
    const whole = rows[row]?.join("\t") ?? "";
    const email = whole.match(EMAIL)?.[0];
    const isComplete = nameWords(name).length > 1 && (email || (isLong(number) && !TERM.test(number)));
    return isAboutTheList(whole) && (!isComplete || whole.includes(":")) ? undefined : { name, number, email };
  });
  // Where most have a number, a lone cell without one is a title or a footnote.
  const isNumbered = 2 * found.filter((student) => student?.number).length > found.filter(Boolean).length;
  const isLone = (row: number) => rows[row]?.filter(Boolean).length === 1;
  return found.map((student, row) => (isNumbered && !student?.number && isLone(row) ? undefined : student));
}

/** The line without its counter, its e-mail address, and cells that name the class or the course. */
function withoutTitles(cells: string[]): string {
  const line = cells.filter((cell) => cells.length === 1 || !isAboutTheList(cell)).join("\t");
  return line
    .replace(EMAIL, "\t")
    .replace(/^\s*(turma|class) \S+/i, "")
    .replace(/^\s*\d{1,3}(?:[.)o°]\s|[.)](?=\p{L}))/u, "");
}

function numeralsIn(line: string): string[] {
  const tokens = (line.match(NUMERAL) ?? []).flatMap((token) =>
    token.split(/(?<=\d)-(?=\p{L}{2})|(?<=\p{L}{3})-(?=\d)/u),
  );
  return tokens.filter((token) => /\d/.test(token) && !DATE.test(token));
}

function isLong(numeral: string): boolean {
  return normalisedNumber(numeral).length >= 4;
}

/** The first run of words between numbers, cell by cell. */
function nameParts(line: string): string[] {
  const runs = numeralsIn(line)
    .reduce((rest, token) => rest.replace(token, "\n"), line)
    .split("\n");
  const parts = runs.map((run) => run.match(/\p{L}[\p{L}\p{M}'’., -]*/gu) ?? []).find((each) => each.length) ?? [];
  return parts.map((part) => part.trim());
}
