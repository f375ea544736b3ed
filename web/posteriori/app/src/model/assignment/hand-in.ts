/** The file that a student hands in. It holds no score and no variant: the teacher's page works both out again. */
import { stampAt } from "../copies";
import { checkedEffort, type Effort, type Work } from "../exercise/work";
import {
  type Assignment,
  checkedAssignment,
  checkedList,
  checkedText,
  checkedVersion,
  FORMAT_VERSION,
  fieldsOf,
  LIMITS,
  normalisedNumber,
  Refusal,
  type Student,
} from "./assignment";

export const FORMAT = "posteriori-hand-in";
export const LARGEST_HAND_IN = 5 * 2 ** 20;

export interface Response extends Effort {
  exercise: string;
}

export interface HandIn {
  /** As the student's link gave it. */
  assignment: Assignment;
  student: Student;
  /** By the student's clock. */
  savedAt: string;
  responses: Response[];
}

export function responseOf(exercise: string, { version, variant, solved, ...effort }: Work): Response {
  return { exercise, ...effort };
}

export function writeHandIn(handIn: HandIn): string {
  return JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, ...handIn }, null, 1);
}

/** Throws a Refusal. */
export function readHandIn(text: string): HandIn {
  const fields = parsed(text);
  if (fields.format !== FORMAT) throw new Refusal("not_a_hand_in");
  const version = checkedVersion(fields.version);
  const { name, number } = fieldsOf(fields.student);
  const savedAt = checkedText(fields.savedAt, 40);
  const handIn = {
    assignment: checkedAssignment(fields.assignment),
    student: { name: oneLine(checkedText(name, LIMITS.name)), number: oneLine(checkedText(number, LIMITS.number)) },
    savedAt,
    responses: checkedList(fields.responses).map((response) => checkedResponse(response, version, savedAt)),
  };
  // A SCORM package gives Moodle's username for the number, and that may have no digit.
  if (!handIn.student.name || !normalisedNumber(handIn.student.number)) throw new Refusal("no_student");
  if (Number.isNaN(Date.parse(savedAt))) throw new Refusal("damaged");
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

/** An answer with no time of its own, as in version 1, takes the file's. */
function checkedResponse(value: unknown, version: number, savedAt: string): Response {
  const effort = checkedEffort(value, version);
  const stamp = effort.stamp ?? (effort.answer && stampAt(savedAt));
  return { exercise: checkedText(fieldsOf(value).exercise), ...effort, stamp };
}
