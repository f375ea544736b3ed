/** A student's marks, from their last answers, the course's exercises and the teacher's decisions. */
import { type Assignment, hash, variantFor } from "../../model/assignment/assignment";
import type { Response } from "../../model/assignment/hand-in";
import { type CodeRun, type Mark, markAnswer, markCode } from "../../model/exercise/marking";
import { isAnswered } from "../../model/exercise/work";
import type { Task } from "../assignment/course";
import type { Received } from "./intake";
import { groupBy, type Person } from "./roll";
import type { Decisions, Markbook, Ruling } from "./saved";

export const TOP_GRADE = 10;

/** What the page makes of an answer. The last four earn nothing until a run or the teacher settles them. */
export type State =
  "blank" | "right" | "partial" | "mistake" | "wrong" | "unreadable" | "queued" | "not_run" | "written" | "changed";

/** "not_run": Python started but gave no result, as when a library could not be downloaded. */
export type Run = CodeRun | "not_run";

export interface Graded {
  task: Task;
  variant: number;
  response?: Response;
  state: State;
  mark?: Mark;
  /** The share of the points that the page itself gives. */
  share?: number;
  answerKey: string;
  ruling: Ruling;
  /** Undefined while it is still to be marked. */
  points?: number;
}

export interface Row {
  person: Person;
  file: Received;
  decisions: Decisions;
  answers: Graded[];
  points: number;
  grade: number;
  /** Answers that count as zero for now. */
  pending: Graded[];
}

export interface Marking {
  assignment: Assignment;
  tasks: Task[];
  markbook: Markbook;
  runOf(file: Received, task: Task): Run | undefined;
}

export function rowOf(person: Person, marking: Marking): Row {
  const decisions = marking.markbook.decisionsOn(person.key);
  const file = (person.files.find(({ digest }) => digest === decisions.file) ?? person.files[0]) as Received;
  const answers = marking.tasks.map((task) => graded(task, file, decisions, marking));
  const points = answers.reduce((sum, answer) => sum + (answer.points ?? 0), 0);
  const most = marking.tasks.reduce((sum, task) => sum + task.points, 0);
  const grade = decisions.grade ?? (most && (TOP_GRADE * points) / most);
  return { person, file, decisions, answers, points, grade, pending: answers.filter((it) => it.points === undefined) };
}

function graded(task: Task, file: Received, decisions: Decisions, marking: Marking): Graded {
  const { exercise } = task;
  const variant = variantFor(marking.assignment, file.student, exercise);
  const response = file.responses.find((each) => each.exercise === exercise.id);
  const answerKey = `${exercise.id}:${hash(JSON.stringify(response?.answer ?? null)).toString(36)}`;
  const ruling = decisions.rulings[answerKey] ?? {};
  const judged = judge(task, variant, response, file, marking);
  const earned = ruling.share ?? judged.share;
  return { task, variant, response, answerKey, ruling, ...judged, points: earned && earned * task.points };
}

function judge(
  task: Task,
  variant: number,
  response: Response | undefined,
  file: Received,
  marking: Marking,
): { state: State; mark?: Mark; share?: number } {
  const { exercise } = task;
  const answer = response?.answer;
  const hasContent = answer?.kind === "number" ? answer.typed.join("").trim() : isAnswered(answer);
  if (!answer || !hasContent) return { state: "blank", share: 0 };
  if (response.fingerprint !== exercise.fingerprint && !marking.markbook.acceptsChange(exercise.fingerprint)) {
    return { state: "changed" };
  }
  let mark: Mark;
  if (exercise.kind === "code" && answer.kind === "code") {
    const run = marking.runOf(file, task);
    if (!run || run === "not_run") return { state: run ?? "queued" };
    mark = markCode(exercise, run);
  } else mark = markAnswer(exercise, variant, answer);
  if (mark.verdict === "ungraded") return { state: "written" };
  const parts = mark.fields ?? [mark];
  const share = parts.filter(({ verdict }) => verdict === "right").length / parts.length;
  const verdict = exercise.kind === "code" && mark.verdict === "unreadable" ? "wrong" : mark.verdict;
  return { state: share > 0 && share < 1 ? "partial" : verdict, mark, share };
}

export interface Mistake {
  /** One answer that shows it, and its position in that exercise's `slips`. */
  example: { answer: Graded; slip: number };
  students: number;
  places: number[];
}

/** The commonest first. A student counts once for each mistake, however many exercises show it. */
export function commonMistakes(rows: Row[]): Mistake[] {
  const made = rows.flatMap((row) =>
    row.answers
      .filter(({ ruling }) => ruling.share !== 1)
      .flatMap((answer) => (answer.mark?.slips ?? []).map((slip) => ({ row, answer, slip }))),
  );
  const byKey = groupBy(made, ({ answer, slip }) => answer.task.exercise.slips[slip]?.key);
  return [...byKey.values()]
    .map((cases) => ({
      example: cases[0] as Mistake["example"],
      students: new Set(cases.map(({ row }) => row)).size,
      places: [...new Set(cases.map(({ answer }) => answer.task.place))].sort((one, other) => one - other),
    }))
    .sort((one, other) => other.students - one.students);
}
