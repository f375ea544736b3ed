/** A student's answers to one exercise, across all their files, and which of them counts. */
import { type Assignment, hash, variantFor } from "../assignment/assignment";
import type { Response } from "../assignment/hand-in";
import { type Copy, meet, newer, type Stamp, stampAt } from "../copies";
import { keysOfSlips } from "../exercise/marking";
import { figuresOf } from "../exercise/seen";
import { hasContent } from "../exercise/work";
import type { Decisions } from "./decisions";
import type { Received } from "./intake";
import type { Markbook } from "./markbook";
import { groupBy } from "./names";
import { isChosen } from "./record-keys";
import { type Run, type Score, scoreOf, type Task } from "./score";
import type { Remembered, Sent } from "./senders";

export interface Marking {
  assignment: Assignment;
  tasks: Task[];
  markbook: Markbook;
  runOf(file: Received, task: Task): Run | undefined;
}

/** One file's answer. */
export interface Given extends Score {
  file: Sent;
  variant: number;
  answerKey: string;
  /** The fingerprint of the exercise when it was marked. */
  markedBy: string;
  stamp: Stamp;
  /** The keys of its known mistakes. */
  slipKeys: string[];
  /** Missing once the file is closed. */
  response?: Response;
}

const NO_ANSWER = hashOf(undefined);

export function givenIn(file: Sent, task: Task, marking: Marking): Given {
  const { exercise } = task;
  const variant = variantFor(marking.assignment, file.student, exercise);
  const markedBy = exercise.fingerprint;
  if ("marks" in file) {
    const mark = file.marks[exercise.id] ?? [NO_ANSWER, "blank", 0];
    const [answer, state, share, edits = [], slipKeys = [], earlier = markedBy] = mark;
    const known = { slipKeys, answerKey: `${exercise.id}:${answer}`, stamp: { changedAt: file.savedAt, edits } };
    const needsFile = state === "queued" || (state !== "blank" && earlier !== markedBy);
    const score: Score = needsFile ? { state: "closed", share: 0 } : { state, share };
    return { file, variant, markedBy: earlier, ...known, ...score };
  }
  const response = file.responses.find((each) => each.exercise === exercise.id);
  const scored = (variant: number) => ({ variant, ...scoreOf(exercise, variant, response, marking.runOf(file, task)) });
  const isChanged = response && hasContent(response.answer) && response.fingerprint !== exercise.fingerprint;
  const isAccepted = isChanged && marking.markbook.acceptsChange(exercise.fingerprint);
  const found = isChanged ? isAccepted && onOwnFigures(response, task, variant, scored) : scored(variant);
  const score: Score & { variant: number } = found || { variant, state: "changed", share: 0 };
  const answerKey = `${exercise.id}:${hashOf(response)}`;
  const stamp = response?.stamp ?? stampAt(file.savedAt);
  return { file, response, answerKey, markedBy, slipKeys: keysOfSlips(exercise, score.mark), stamp, ...score };
}

/** An answer to an earlier version is marked only on the figures that its student saw. */
function onOwnFigures<Scored extends Score>(
  { figures }: Response,
  { exercise }: Task,
  dealt: number,
  scored: (variant: number) => Scored,
): Scored | undefined {
  if (figures !== undefined) {
    const same = exercise.variants.findIndex((_, variant) => figuresOf(exercise, variant) === figures);
    return same < 0 ? undefined : scored(same);
  }
  // Where the file does not say, a right number shows that the figures are the same. Code has none.
  const score = scored(dealt);
  return exercise.kind === "code" || (exercise.kind === "number" && score.state === "right") ? score : undefined;
}

/** The different answers that no later edit has replaced, the one to offer first. `all` is by file, the newest first. */
export function contenders(all: Given[], decisions: Decisions): Given[] {
  if (all.length < 2) return all;
  // The release counted one whole file, blanks included, and its marks must not move by themselves.
  const isRelease = all.every(({ file }) => file.version === 1);
  const counted = isRelease ? (all.find(({ file }) => isChosen(file, decisions.file)) ?? all[0]) : undefined;
  if (counted && isChosen(counted.file, decisions.file)) return [counted];
  const answered = all.filter((given) => given.state !== "blank" || given.stamp.edits.length > 0 || given === counted);
  const current = answered.filter(
    (given) => !answered.some((other) => meet(copyOf(given), copyOf(other)) === "incoming"),
  );
  current.sort((one, other) => ({ here: -1, incoming: 1, same: 0 })[newer(copyOf(one), copyOf(other)) ?? "same"]);
  // Of two files with the same answer, an open one can show it.
  const distinct = [...groupBy(current, (given) => copyOf(given).value).values()].map(
    (same) => same.find(({ response }) => response) ?? (same[0] as Given),
  );
  return distinct.length ? distinct : all.slice(0, 1);
}

/** `scores` are those of the assignment's exercises. Any other answer would need the file again. */
export function rememberedOf(received: Received, scores: Given[]): Remembered {
  const { file, digest, version, student, savedAt, responses } = received;
  const marks = responses
    .filter(({ answer, stamp }) => answer ?? stamp?.edits.length)
    .map((response) => {
      const {
        state = "queued",
        share = 0,
        answerKey,
        markedBy,
        slipKeys = [],
      } = scores.find((given) => given.response === response) ?? {};
      const edits = response.stamp?.edits ?? [];
      const rest = [edits, slipKeys, ...(markedBy ? [markedBy] : [])];
      return [response.exercise, [answerKey?.split(":").at(-1) ?? hashOf(response), state, share, ...rest]];
    });
  return { file, digest, version, student, savedAt, marks: Object.fromEntries(marks) };
}

/** The same text is another answer where a mistyped number gave other figures. */
function copyOf({ answerKey, variant, state, stamp }: Given): Copy<string> {
  return { value: state === "blank" ? "" : `${answerKey} ${variant}`, stamp };
}

function hashOf(response: Response | undefined): string {
  return hash(JSON.stringify(response?.answer ?? null)).toString(36);
}
