/** A student's marks, from their last answers, the course's exercises and the teacher's decisions. */
import { type Assignment, hash, variantFor } from "../assignment/assignment";
import type { Response } from "../assignment/hand-in";
import type { Mark } from "../exercise/marking";
import type { Received } from "./intake";
import type { Decisions, Markbook, Ruling } from "./markbook";
import { groupBy, type Person } from "./roll";
import { gradeOf, isWaiting, type Run, type State, scoreOf, type Task } from "./score";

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
  const parts = answers.map(({ task, points = 0 }) => ({ share: points / task.points, weight: task.points }));
  const grade = decisions.grade ?? gradeOf(parts);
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

function judge(task: Task, variant: number, response: Response | undefined, file: Received, marking: Marking) {
  const { exercise } = task;
  const score = scoreOf(exercise, variant, response, marking.runOf(file, task));
  const isChanged =
    response?.fingerprint !== exercise.fingerprint && !marking.markbook.acceptsChange(exercise.fingerprint);
  if (score.state !== "blank" && isChanged) return { state: "changed" as const, share: undefined };
  return { ...score, share: isWaiting(score.state) ? undefined : score.share };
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
