/** Which column of a class list holds what, going by its headings. The teacher sees the result, and can change it. */
import { nameWords } from "../assignment/assignment";

/** "participant" is the Identifier of Moodle's grading worksheet. */
export const ABOUT_THE_STUDENT = ["name", "surname", "number", "email", "participant"] as const;
export const ROLES = [...ABOUT_THE_STUDENT, "grade", "maximum", "feedback"] as const;
export type Role = (typeof ROLES)[number];
export type Columns = Partial<Record<Role, number>>;

/** Matched as `plain` gives them. A role's earlier pattern wins: "Código" may be the course's. */
const HEADINGS: Record<Role, RegExp[]> = {
  name: [
    /^((first|full|given|student|students|primeiro) ?)?(nome|name)s?( completo| d[oa]( a)? (alun|estudante|discente).*)?$/,
    /^(alun[oa]|estudante|discente|student)s?( a)?$/,
    /^(nome|name)s?\b(?!.*\b(curso|disciplina|turma|grupo|usuario|utilizador|professora?|course|class|group)\b)/,
  ],
  surname: [/^(sobrenome|surname|apelido|(last|family) ?name|ultimo nome)s?$/],
  number: [
    /\b(matricula|registration|registro|n?usp|prontuario|enrol+ment|(id|student) ?(number|no|id))\b|^(matr?|r ?a|dre)$/,
    /^((numero|no?) de )?identificacao$/,
    /^(id|codigo|cod|code|cartao|numero|number)\b/,
  ],
  email: [/\be ?mail\b/],
  participant: [/^(identifier|identificador)$/],
  grade: [/^(grade|nota)$/],
  maximum: [/^(maximum grade|nota maxima)$/],
  feedback: [/^(feedback comments|comentarios? de feedback)$/],
};
/** Columns that are full of digits, and are nobody's registration number. */
const NOT_A_NUMBER = /\b(grupos?|groups?|turma|class|telefone|celular|phone|download(ed)?|real|nota|grade|data|date)\b/;
const LIKE_A_NUMBER = /^\p{L}{0,2}\d[\d./-]{3,}\p{L}?$/u;
const PARTICIPANT = /^\p{L}+ ?(\d+)$/u;
/** Moodle's grade export heads a column "Assignment: Week 3 (Real)", and its comments "... (Feedback)". */
const GRADE_ITEM = /^(.*) \(Real\)$/s;
const FEEDBACK_ITEM = /^(.*) \((Feedback|Coment.rios?)\)$/s;
export const DATE = /^(\d\d?[/.-]\d\d?[/.-](19|20)\d\d|\d{4}-\d\d-\d\d)$/;

export function plain(text: string): string {
  return nameWords(text).join(" ");
}

/** The 48211 of "Participant 48211", which also stands in the names of the folders in Moodle's zip. */
export function participantIn(cell: string): string | undefined {
  return PARTICIPANT.exec(cell)?.[1];
}

/** The header's row, or -1. A word that fills its column, as "Student" does among Moodle's roles, is no heading. */
export function headerOf(rows: string[][]): number {
  const counts = new Map<string, number>();
  for (const cell of rows.flat()) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const isRare = (cell: string) => (counts.get(cell) ?? 0) <= Math.max(1, rows.length / 2);
  const top = rows.slice(0, 30);
  const known = top.map((cells) => {
    const headings = cells.filter(isRare).map(plain);
    return ABOUT_THE_STUDENT.filter((role) => headed(headings, role).length > 0).length;
  });
  // One heading alone could be a word in a title, or in a student's line.
  const possible = [...top.keys()].filter((row) => known[row] === 1 && !/\d{3}/.test(top[row]?.join(" ") ?? ""));
  const certain = [...top.keys()].find((row) => (known[row] ?? 0) > 1);
  return certain ?? possible.find((row) => top[row]?.filter(Boolean).length !== 1) ?? possible[0] ?? -1;
}

/** `title` is the assignment's, which picks its column from a grade export. */
export function columnsOf(header: string[], body: string[][], title: string): Columns {
  const headings = header.map(plain);
  const filled = (column: number) => body.flatMap((cells) => cells[column] || []);
  const columns: Columns = {};
  const isFree = (column: number) => !Object.values(columns).includes(column);
  const take = (role: Role, candidates: number[]) => {
    columns[role] ??= candidates.find(isFree);
  };
  const isOfParticipants = (column: number) => filled(column).every(participantIn);
  take("participant", headed(headings, "participant").filter(isOfParticipants));
  take("email", headed(headings, "email"));
  // Moodle exports its "ID number" even where the school leaves it empty.
  const hasDigits = (column: number) => filled(column).some((cell) => /\d/.test(cell));
  take("number", headed(headings, "number").filter(hasDigits));
  for (const role of ["surname", "name"] as const) take(role, headed(headings, role));
  const looksLikeNumbers = (column: number) => {
    const cells = filled(column);
    const isDistinct = 2 * new Set(cells).size > body.length;
    return isDistinct && cells.every((cell) => LIKE_A_NUMBER.test(cell) && !DATE.test(cell));
  };
  take(
    "number",
    [...headings.keys()].filter((column) => !NOT_A_NUMBER.test(headings[column] ?? "") && looksLikeNumbers(column)),
  );
  if (columns.participant === undefined) return { ...columns, ...exportedItem(header, title) };
  for (const role of ["grade", "maximum", "feedback"] as const) take(role, headed(headings, role));
  return columns;
}

/** Whether the file has a column for each of a Moodle course's grade items. */
export function isGradeExport(header: string[]): boolean {
  return header.some((heading) => GRADE_ITEM.test(heading));
}

/** The column of comments that goes with a grade export's column of grades. */
export function feedbackBeside(header: string[], grade: number): number | undefined {
  const item = GRADE_ITEM.exec(header[grade] ?? "")?.[1];
  const found = header.findIndex((heading) => item !== undefined && FEEDBACK_ITEM.exec(heading)?.[1] === item);
  return found < 0 ? undefined : found;
}

/** Only an item with the assignment's very name: any other column holds grades that must not be overwritten. */
function exportedItem(header: string[], title: string): Columns {
  const named = [...header.keys()].filter((column) => {
    const item = GRADE_ITEM.exec(header[column] ?? "")?.[1];
    return item !== undefined && [item, item.replace(/^[^:]*:/, "")].map(plain).includes(plain(title));
  });
  const [grade] = named;
  return grade === undefined || named.length > 1 ? {} : { grade, feedback: feedbackBeside(header, grade) };
}

function headed(headings: string[], role: Role): number[] {
  return HEADINGS[role].flatMap((pattern) => [...headings.keys()].filter((at) => pattern.test(headings[at] ?? "")));
}
