/** A student's marks, from their answers, the course's exercises and the teacher's decisions. */
import { contenders, type Given, givenIn, type Marking, rememberedOf } from "./answers";
import type { Listed } from "./class-list";
import type { Decisions, Ruling } from "./decisions";
import type { Received, Refused } from "./intake";
import { identityOfFile } from "./markbook";
import { byName } from "./names";
import { type Account, accountsOf, type Unplaced } from "./record-keys";
import { peopleOf } from "./roll";
import { gradeOf, isWaiting, type Task } from "./score";
import type { Remembered } from "./senders";

/** The answer that counts. */
export interface Graded extends Given {
  task: Task;
  ruling: Ruling;
  /** What it has earned, so far if it is pending. */
  points: number;
  isPending: boolean;
  /** Every file's answer. */
  all: Given[];
  /** Different answers in other files, between which and this one the teacher has yet to choose. */
  rivals: Given[];
}

export interface Row extends Account {
  decisions: Decisions;
  /** Empty without a hand-in. */
  answers: Graded[];
  points?: number;
  /** What the answers add up to. */
  computed?: number;
  grade?: number;
  /** Whether `grade` is the teacher's own. */
  isReplaced: boolean;
  /** Why the grade may yet change. Each names a message. */
  open: ("pending" | "files_differ" | "grade_outdated" | "foreign" | "namesake" | "unplaced")[];
}

/** The whole class: the files that are open, those that are remembered, and the class list. */
export function classOf(
  marking: Marking,
  classList: Listed[],
  received: Received[] = [],
  strays: Refused[] = [],
): { rows: Row[]; unplaced: Unplaced[] } {
  const { markbook } = marking;
  const isOpen = new Set([...received, ...strays].map(identityOfFile));
  const closed = markbook.remembered().filter((item) => !isOpen.has(identityOfFile(item)));
  const people = peopleOf(
    [...received, ...closed.filter((item) => "marks" in item)],
    [...strays, ...closed.filter((item) => "reason" in item)],
    classList,
    markbook.owners,
  );
  const { accounts, unplaced } = accountsOf(people, markbook);
  accounts.sort((one, other) => byName(one.person, other.person));
  return { rows: accounts.map((account) => rowOf(account, marking)), unplaced };
}

export function rowOf({ person, keys, about, isInDoubt }: Account, marking: Marking): Row {
  const decisions = marking.markbook.decisionsOn(keys);
  const withheld = person.foreign.filter(({ digest }) => !decisions.vouchedFor?.includes(digest));
  const files = person.files.filter((file) => !withheld.includes(file));
  const answers = (files.length ? marking.tasks : []).map((task) => {
    const all = files.map((file) => givenIn(file, task, marking));
    return graded(task, all, decisions);
  });
  const parts = answers.map(({ task, points }) => ({ share: points / task.points, weight: task.points }));
  const computed = files.length ? gradeOf(parts) : undefined;
  const points = files.length ? answers.reduce((sum, answer) => sum + answer.points, 0) : undefined;

  const { grade, gradeFor } = decisions;
  const isOutdated = gradeFor
    ? answerKeys(answers).some((key) => !gradeFor.includes(key))
    : files.some(({ version }) => version > 1);
  const isReplaced = grade !== undefined && !isOutdated;
  const open: (Row["open"][number] | false)[] = [
    !isReplaced && answers.some(({ isPending }) => isPending) && "pending",
    !isReplaced && answers.some(({ rivals }) => rivals.length) && "files_differ",
    grade !== undefined && isOutdated && "grade_outdated",
    !isReplaced && files.length === 0 && withheld.length > 0 && "foreign",
    !isReplaced && Boolean(person.hasTwin) && "namesake",
    isInDoubt && "unplaced",
  ];
  const row = { person, keys, about, isInDoubt, decisions, answers, points, computed, isReplaced };
  return { ...row, grade: isReplaced ? grade : computed, open: open.filter((reason) => reason !== false) };
}

/** A replaced grade holds while no answer but these has come. */
export function answerKeys(answers: Graded[]): string[] {
  return answers.filter(({ state }) => state !== "blank").map(({ answerKey }) => answerKey);
}

/** Undefined while it may yet change. */
export function finalGrade({ grade, open }: Row): number | undefined {
  return open.length ? undefined : grade;
}

/** What to save of the row's open files. */
export function memoriesOf({ person, answers }: Row): (Remembered | Refused)[] {
  const given = answers.flatMap(({ all }) => all);
  const open = person.senders.flatMap(({ files }) => files.filter((file) => "responses" in file));
  const marked = (file: Received) => (person.files.find(({ digest }) => digest === file.digest) ?? file) as Received;
  return [...open.map((file) => ({ ...rememberedOf(marked(file), given), file: file.file })), ...person.strays];
}

function graded(task: Task, all: Given[], decisions: Decisions): Graded {
  const standing = contenders(all, decisions);
  const left = standing.filter(({ answerKey }) => !decisions.setAside?.includes(answerKey));
  const [given, ...rivals] = (left.length ? left : standing) as [Given, ...Given[]];
  const ruling = decisions.rulings[given.answerKey] ?? {};
  const isPending = ruling.share === undefined && isWaiting(given.state);
  return { ...given, task, ruling, points: (ruling.share ?? given.share) * task.points, isPending, all, rivals };
}
