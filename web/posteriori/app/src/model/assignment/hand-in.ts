/** The file that a student hands in. It holds no score and no variant: the teacher's page works both out again. */
import type { Answer } from "../exercise/data";
import {
  type Assignment,
  checkedAssignment,
  checkedList,
  checkedText,
  checkVersion,
  FORMAT_VERSION,
  fieldsOf,
  hasNumber,
  LIMITS,
  Refusal,
  type Student,
} from "./assignment";

const FORMAT = "posteriori-hand-in";
export const LARGEST_HAND_IN = 5 * 2 ** 20;

export interface Response {
  exercise: string;
  /** Of the exercise as the student saw it. */
  fingerprint: string;
  answer?: Answer;
  attempts: number;
  hints: number;
  solutionSeen: boolean;
  scratch?: string;
}

export interface HandIn {
  /** As the student's link gave it. */
  assignment: Assignment;
  student: Student;
  /** By the student's clock. */
  savedAt: string;
  responses: Response[];
}

export function writeHandIn(handIn: HandIn): string {
  return JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, ...handIn }, null, 1);
}

/** Throws a Refusal. */
export function readHandIn(text: string): HandIn {
  const { format, version, assignment, student, savedAt, responses } = parsed(text);
  if (format !== FORMAT) throw new Refusal("not_a_hand_in");
  checkVersion(version);
  const { name, number } = fieldsOf(student);
  const handIn = {
    assignment: checkedAssignment(assignment),
    student: { name: oneLine(checkedText(name, LIMITS.name)), number: oneLine(checkedText(number, LIMITS.number)) },
    savedAt: checkedText(savedAt, 40),
    responses: checkedList(responses).map(checkedResponse),
  };
  if (!handIn.student.name || !hasNumber(handIn.student)) throw new Refusal("no_student");
  if (Number.isNaN(Date.parse(handIn.savedAt))) throw new Refusal("damaged");
  return handIn;
}

/** Also drops invisible characters, such as those that reverse the text after them. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ").trim();
}

function parsed(text: string): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    throw new Refusal(!text.trim() ? "empty" : text.includes(FORMAT) ? "damaged" : "not_a_hand_in");
  }
}

function checkedResponse(value: unknown): Response {
  const { exercise, fingerprint, answer, attempts, hints, solutionSeen, scratch } = fieldsOf(value);
  return {
    exercise: checkedText(exercise),
    fingerprint: checkedText(fingerprint),
    answer: answer === undefined ? undefined : checkedAnswer(answer),
    attempts: checkedInteger(attempts),
    hints: checkedInteger(hints),
    solutionSeen: solutionSeen === true,
    scratch: scratch === undefined ? undefined : checkedText(scratch),
  };
}

function checkedAnswer(value: unknown): Answer {
  const { kind, typed, language, position, code, text, steps } = fieldsOf(value);
  switch (kind) {
    case "number":
      return { kind, typed: checkedList(typed).map((each) => checkedText(each)), language: checkedText(language, 20) };
    case "choice":
      return { kind, position: checkedInteger(position) };
    case "code":
      return { kind, code: checkedText(code) };
    case "written":
      return { kind, text: checkedText(text) };
    case "proof":
      return { kind, steps: checkedList(steps).map(checkedInteger) };
    default:
      throw new Refusal("damaged");
  }
}

function checkedInteger(value: unknown): number {
  if (!Number.isSafeInteger(value)) throw new Refusal("damaged");
  return value as number;
}
