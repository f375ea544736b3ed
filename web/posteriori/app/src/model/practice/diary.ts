/** All that a student has tried, in lessons and in practice. It reads a lesson's work, and never writes to it. */
import type { Store } from "../../platform/store";
import type { Exercise } from "../exercise/data";
import { lessonKey } from "../exercise/lesson-key";
import { type Attempt, joinedAttempts, readWork, type Work } from "../exercise/work";
import {
  ANSWERS,
  answerKey,
  type Item,
  isFromLaterVersion,
  LOGS,
  logOf,
  readLog,
  readSitting,
  SITTINGS,
  type Sitting,
  VERSION,
} from "./records";
import { dayOf, type Memory, memoryOf } from "./schedule";

/** Of each kind. Older sittings leave only their attempts. */
const SITTINGS_KEPT = 10;

/** An exercise that a lesson shows. Its variants past `practised` may be an assignment's. */
export interface Listed {
  id: string;
  lesson: string;
  kind: Exercise["kind"];
  practised: number;
}

export class Diary {
  readonly exercises: Map<string, Listed>;

  constructor(
    readonly store: Store & { keys(start: string): string[] },
    listed: Listed[],
  ) {
    this.exercises = new Map(listed.map((exercise) => [exercise.id, exercise]));
  }

  /** A later release has written here, so this one must not. */
  get isTooNew(): boolean {
    const keys = [SITTINGS, LOGS].flatMap((start) => this.store.keys(start));
    return keys.some((key) => isFromLaterVersion(this.store.load(key)));
  }

  /** The newest first. */
  sittings(kind?: Sitting["kind"]): Sitting[] {
    const all = this.store.keys(SITTINGS).flatMap((key) => readSitting(this.store.load(key)) ?? []);
    const wanted = all.filter((sitting) => !kind || sitting.kind === kind);
    return wanted.sort((one, other) => Date.parse(other.startedAt) - Date.parse(one.startedAt));
  }

  /** Those that the course still has, on figures that practice may still show. */
  itemsOf(sitting: Sitting): Item[] {
    return sitting.items.filter(({ exercise, variant }) => {
      return variant >= 0 && variant <= (this.exercises.get(exercise)?.practised ?? -1);
    });
  }

  workOn(sitting: Sitting, item: Item): Work | undefined {
    return readWork(this.store.load(answerKey(sitting, item)));
  }

  workInLesson(id: string): Work | undefined {
    return readWork(this.store.load(lessonKey(id)));
  }

  /** By exercise, the oldest first. */
  attempts(): Map<string, Attempt[]> {
    const found = new Map<string, Attempt[]>();
    for (const id of this.exercises.keys()) {
      found.set(id, [...(this.workInLesson(id)?.history ?? []), ...this.logged(id)]);
    }
    for (const sitting of this.sittings()) {
      for (const item of sitting.items) found.get(item.exercise)?.push(...this.attemptsIn(sitting, item));
    }
    return new Map([...found].map(([id, attempts]) => [id, joinedAttempts(attempts)]));
  }

  /** Of each exercise that she has tried. */
  memories(): Map<string, Memory> {
    const known = [...this.attempts()].flatMap(([id, attempts]) => {
      const memory = memoryOf(attempts) ?? undated(this.workInLesson(id));
      return memory ? [[id, memory] as const] : [];
    });
    return new Map(known);
  }

  start(kind: Sitting["kind"], ids: string[]): Sitting {
    const attempts = this.attempts();
    const earlier = this.sittings().reverse();
    const items = ids.map((exercise) => {
      const set = earlier.flatMap(({ items }) => items.filter((item) => item.exercise === exercise));
      const seen = [this.workInLesson(exercise), ...(attempts.get(exercise) ?? []), ...set];
      const variants = seen.map((each) => each?.variant);
      return { exercise, variant: freshVariant(this.exercises.get(exercise)?.practised ?? 0, variants) };
    });
    const id = Math.random().toString(36).slice(2, 12);
    const sitting = { version: VERSION, id, kind, startedAt: new Date().toISOString(), items };
    // A clock that was ahead must not make its sittings outlast today's.
    const isAhead = ({ startedAt }: Sitting) => Number(dayOf(startedAt) > dayOf());
    const others = this.sittings(kind).sort((one, other) => isAhead(one) - isAhead(other));
    this.save(sitting);
    for (const old of others.slice(SITTINGS_KEPT - 1)) this.remove(old);
    return sitting;
  }

  save(sitting: Sitting): void {
    this.store.save(SITTINGS + sitting.id, sitting);
  }

  /** Its attempts go on counting. */
  remove(sitting: Sitting): void {
    for (const item of sitting.items) {
      const log = logOf(this.logged(item.exercise), this.attemptsIn(sitting, item));
      if (log.attempts.length > 0) this.store.save(LOGS + item.exercise, log);
    }
    this.store.save(SITTINGS + sitting.id, undefined);
    for (const key of this.store.keys(`${ANSWERS}${sitting.id}/`)) this.store.save(key, undefined);
  }

  private logged(id: string): Attempt[] {
    return readLog(this.store.load(LOGS + id))?.attempts ?? [];
  }

  /** Asking for the solution without trying counts as a wrong answer. */
  private attemptsIn(sitting: Sitting, item: Item): Attempt[] {
    const { history = [], solutionSeen } = this.workOn(sitting, item) ?? {};
    const gaveUp = solutionSeen && history.length === 0;
    return gaveUp ? [{ at: sitting.startedAt, verdict: "wrong", variant: item.variant }] : history;
  }
}

/** Work with no dated verdict, such as all of the first release's, is due at once. */
function undated(work?: Work): Memory | undefined {
  if (!work || !(work.solved || work.solutionSeen || work.attempts > 0)) return undefined;
  return { isMissed: !work.solved, due: dayOf(), recall: 0 };
}

/** Any that she has not seen, or else the one seen longest ago. Variant 0 has the lesson's own figures. */
function freshVariant(practised: number, seen: unknown[]): number {
  const variants = shuffled(Array.from({ length: practised }, (_, index) => index + 1));
  return variants.sort((one, other) => seen.lastIndexOf(one) - seen.lastIndexOf(other))[0] ?? 0;
}

export function shuffled<Value>(values: Value[]): Value[] {
  const drawn = values.map((value) => ({ value, order: Math.random() }));
  return drawn.sort((one, other) => one.order - other.order).map(({ value }) => value);
}
