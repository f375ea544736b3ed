/** An assignment, which travels whole in its link, and the figures that it gives each student. */

/** Of the link and of the hand-in. */
export const FORMAT_VERSION = 2;
export const LIMITS = { title: 200, instructions: 4000, items: 200, points: 1000, name: 200, number: 40 };

export interface Item {
  exercise: string;
  points: number;
}

export interface Assignment {
  /** Kept through edits. Version 1 draws on practice's figures, and version 2 on figures that practice never shows. */
  version: number;
  /** Random, and kept through edits, so that a corrected link keeps the students' figures and answers. */
  id: string;
  title: string;
  instructions: string;
  /** "2027-03-15", "2027-03-15T18:00" or "". It is only displayed, so it has no time zone. */
  due: string;
  items: Item[];
  feedback: boolean;
  solutions: boolean;
}

export interface Student {
  name: string;
  /** The registration number, as typed. */
  number: string;
}

/** Input that cannot be used. `reason` names a message. */
export class Refusal extends Error {
  constructor(readonly reason: string) {
    super(reason);
  }
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null) throw new Refusal("damaged");
  return value as Record<string, unknown>;
}

export function checkedText(value: unknown, longest = Number.POSITIVE_INFINITY): string {
  if (typeof value !== "string" || value.length > longest) throw new Refusal("damaged");
  return value;
}

export function checkedList(value: unknown): unknown[] {
  if (!Array.isArray(value) || value.length > LIMITS.items) throw new Refusal("damaged");
  return value;
}

export function checkedVersion(version: unknown): number {
  if (version === 1 || version === FORMAT_VERSION) return version;
  throw new Refusal(typeof version === "number" ? "other_version" : "damaged");
}

/** Anybody can write a link or a file, so only known fields of the right types get through. */
export function checkedAssignment(value: unknown): Assignment {
  const { version, id, title, instructions, due, items, feedback, solutions } = fieldsOf(value);
  const assignment = {
    version: checkedVersion(version),
    id: checkedText(id),
    title: checkedText(title, LIMITS.title),
    instructions: checkedText(instructions, LIMITS.instructions),
    due: checkedText(due),
    items: checkedList(items).map(checkedItem),
    feedback: feedback === true,
    solutions: solutions === true,
  };
  const isSound =
    /^[a-z0-9]{1,32}$/.test(assignment.id) &&
    /^(\d{4}-\d\d-\d\d(T\d\d:\d\d)?)?$/.test(assignment.due) &&
    !(assignment.due && Number.isNaN(Date.parse(assignment.due))) &&
    new Set(assignment.items.map((item) => item.exercise)).size === assignment.items.length;
  if (!isSound) throw new Refusal("damaged");
  return assignment;
}

function checkedItem(value: unknown): Item {
  const { exercise, points } = fieldsOf(value);
  if (typeof points !== "number" || !(points > 0 && points <= LIMITS.points)) throw new Refusal("damaged");
  return { exercise: checkedText(exercise, LIMITS.title), points };
}

/** One spelling for "2027.001-x", "2027001X" and "02027001x". Spreadsheets drop leading zeros, so they never count. */
export function normalisedNumber(typed: string): string {
  const lettersAndDigits = typed.normalize("NFKD").replace(/[^a-z0-9]/gi, "");
  return lettersAndDigits.toUpperCase().replace(/^0+(?=\d)/, "");
}

export function hasNumber(student: Student): boolean {
  return /\d/.test(normalisedNumber(student.number));
}

/** A name's words, without case or accents. */
export function nameWords(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Variant 0 has the lesson's own figures, and is used only by an exercise that has no other. */
export function variantFor(
  assignment: Assignment,
  student: Student,
  exercise: { id: string; variants: unknown[] },
): number {
  const others = exercise.variants.length - 1;
  const seed = hash(`${assignment.id}\n${normalisedNumber(student.number)}\n${exercise.id}`);
  return others > 0 ? 1 + Math.floor((seed / 2 ** 32) * others) : 0;
}

/** 32-bit FNV-1a, stirred once more so that its high bits depend on the last characters. Part of the format. */
export function hash(text: string): number {
  let state = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) state = Math.imul(state ^ byte, 0x01000193);
  return Math.imul(state ^ (state >>> 16), 0x9e3779b1) >>> 0;
}
