/** What the practice page saves, and how two copies of it join: see docs/formats.md. */
import { checkedList, checkedText, fieldsOf } from "../assignment/assignment";
import { type Attempt, checkedAttempt, checkedInteger, checkedTime, joinedAttempts } from "../exercise/work";

export const VERSION = 1;
export const SITTINGS = "practice/sitting/";
export const ANSWERS = "practice/answer/";
export const LOGS = "practice/log/";

const LONGEST_LOG = 30;

export interface Item {
  exercise: string;
  variant: number;
}

/** A daily set or a mock exam. Each has a random id, so those of two devices never meet. */
export interface Sitting {
  version: number;
  id: string;
  kind: "daily" | "exam";
  startedAt: string;
  items: Item[];
  /** Of an exam. Nothing else in a sitting ever changes. */
  finishedAt?: string;
}

/** An exercise's attempts in sittings that are no longer kept. */
export interface Log {
  version: number;
  attempts: Attempt[];
}

export function answerKey(sitting: Sitting, item: Item): string {
  return `${ANSWERS}${sitting.id}/${item.exercise}`;
}

export function logOf(...lists: Attempt[][]): Log {
  const graded = joinedAttempts(...lists).filter(({ verdict }) => verdict !== "ungraded");
  return { version: VERSION, attempts: graded.slice(-LONGEST_LOG) };
}

export function readSitting(value: unknown): Sitting | undefined {
  return read(value, ({ id, kind, startedAt, items, finishedAt }) => ({
    version: VERSION,
    id: checkedText(id, 40),
    kind: kind === "exam" ? kind : "daily",
    startedAt: checkedTime(startedAt),
    items: checkedList(items)
      .map(fieldsOf)
      .map(({ exercise, variant }) => ({ exercise: checkedText(exercise), variant: checkedInteger(variant) })),
    finishedAt: finishedAt === undefined ? undefined : checkedTime(finishedAt),
  }));
}

export function readLog(value: unknown): Log | undefined {
  return read(value, ({ attempts }) => logOf(checkedList(attempts).map(checkedAttempt)));
}

export function isFromLaterVersion(value: unknown): boolean {
  return Number((value as Partial<Log> | null)?.version) > VERSION;
}

/** Both copies in one, with nothing to ask. Undefined unless they are two logs, or two copies of a sitting. */
export function joinedRecords(here: unknown, incoming: unknown): Log | Sitting | undefined {
  const [log, otherLog] = [here, incoming].map(readLog);
  if (log && otherLog) return logOf(log.attempts, otherLog.attempts);
  const [sitting, other] = [here, incoming].map(readSitting);
  return sitting && other && { ...sitting, finishedAt: [sitting.finishedAt, other.finishedAt].sort()[0] };
}

function read<Value>(value: unknown, checked: (fields: Record<string, unknown>) => Value): Value | undefined {
  try {
    return fieldsOf(value).version === VERSION ? checked(fieldsOf(value)) : undefined;
  } catch {
    return undefined;
  }
}
