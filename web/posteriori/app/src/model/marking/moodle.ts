/** Fills in the class list's own file, so that Moodle takes it back. docs/assignments.md gives Moodle's rules. */
import type { ClassList, Listed } from "./class-list";
import { isGradeExport } from "./columns";
import { csvOf, isFormula } from "./csv";
import { TOP_GRADE } from "./score";

/** What goes to one student. `grade` is from 0 to 10. */
export interface Entry {
  grade: number;
  comment(): string;
}

export interface Target {
  /** "worksheet" goes back to the assignment, and "gradebook" to the course's grade import. */
  kind: "worksheet" | "gradebook";
  /** What the teacher must settle first. It names a message. */
  problem?: "loose_quote" | "no_identifier" | "no_maximum" | "scale" | "no_column";
  /** As the file gives it, or else as the teacher typed it. */
  maximum: number;
  takesComments: boolean;
}

export function targetOf({ header, columns, students, hasLooseQuote }: ClassList, typedMaximum = 0): Target {
  const maximum = numberIn(students[0]?.cells[columns.maximum ?? -1]) || typedMaximum;
  const isWorksheet = columns.participant !== undefined;
  const problems: (Target["problem"] | false)[] = [
    hasLooseQuote && header.length > 0 && "loose_quote",
    isWorksheet && header.some((heading) => /^(scale|escala)$/i.test(heading)) && "scale",
    isWorksheet && columns.grade === undefined && "no_column",
    // Moodle's grade import knows a student by e-mail or by ID number, and never by name.
    !isWorksheet && !students.some(({ email, number }) => email || number) && "no_identifier",
    !maximum && "no_maximum",
  ];
  return {
    kind: isWorksheet ? "worksheet" : "gradebook",
    problem: problems.find((problem) => problem !== false),
    maximum,
    takesComments: !isWorksheet || columns.feedback !== undefined,
  };
}

/** How many of the entries would replace a different grade or comment that the file already has. */
export function replacedBy(list: ClassList, entries: Map<Listed, Entry>, maximum: number): number {
  const { grade = -1, feedback = -1 } = list.columns;
  return [...entries].filter(([{ cells }, entry]) => {
    const [before, after] = [numberIn(cells[grade]), scaled(entry.grade, maximum)];
    const comment = cells[feedback]?.trim();
    const losesComment = comment && ![comment, ""].includes(asHtml(entry.comment()));
    return losesComment || (before !== undefined && before !== Number(after));
  }).length;
}

/**
 * The file, as the CSV with commas that both of Moodle's importers expect. A student with no entry keeps what the file
 * had. `headings` name the columns that have to be added, and those of a list that has no header.
 */
export function filledIn(
  list: ClassList,
  entries: Map<Listed, Entry>,
  maximum: number,
  headings: Record<"name" | "number" | "email" | "grade" | "feedback", string>,
): string {
  const isOwnFile = list.header.length > 0;
  const header = isOwnFile ? [...list.header] : [headings.name, headings.number, headings.email];
  const columns = isOwnFile ? list.columns : {};
  const grade = columns.grade ?? header.push(headings.grade) - 1;
  // The worksheet's importer knows its columns by name, so one that we added would be passed over.
  const feedback = columns.feedback ?? (columns.participant === undefined ? header.push(headings.feedback) - 1 : -1);
  // The worksheet's numbers are in the teacher's language. A point is understood in any.
  const decimalMark = list.students[0]?.cells[columns.maximum ?? -1]?.includes(",") ? "," : ".";
  const isMoodles = columns.participant !== undefined || isGradeExport(header);

  const rows = list.students.map((student) => {
    const own = isOwnFile ? student.cells.slice(0, list.header.length) : [student.name, student.number, student.email];
    const cells = header.map((_, column) => harmless(own[column] ?? "", column === feedback));
    // A teacher's own list may guard its numbers as ="007", for which Moodle would reject the whole file.
    if (!isMoodles && columns.number !== undefined && student.number) cells[columns.number] = student.number;
    const entry = entries.get(student);
    if (entry) cells[grade] = scaled(entry.grade, maximum).replace(".", decimalMark);
    const comment = feedback >= 0 && entry?.comment();
    if (comment) cells[feedback] = asHtml(comment);
    return cells;
  });
  return csvOf([header, ...rows], ",");
}

/** Never above the maximum, or Moodle would skip it. */
function scaled(grade: number, maximum: number): string {
  return Math.min((grade * maximum) / TOP_GRADE, Math.floor(maximum * 100) / 100).toFixed(2);
}

function numberIn(cell = ""): number | undefined {
  return /^\d+([.,]\d+)?$/.test(cell.trim()) ? Number(cell.replace(",", ".")) : undefined;
}

/** Moodle shows a comment as HTML, and its CSV reader takes a backslash before a quotation mark for an escape. */
function asHtml(text: string): string {
  return text.replace(/[&<>\\]|^[=+@-]/g, entity).replace(/\r?\n/g, "<br>");
}

/** A workbook's text must not turn into a formula in the CSV. */
function harmless(cell: string, isHtml: boolean): string {
  if (!isFormula(cell)) return cell;
  return cell.replace(/[=+@-]/, (sign) => (isHtml ? entity(sign) : `'${sign}`));
}

function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}
