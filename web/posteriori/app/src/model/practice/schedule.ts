/**
 * When an exercise should come back. The attempts are replayed through FSRS each time, so no schedule is stored, and
 * joining two devices' attempts is enough to join their schedules.
 */
import { createEmptyCard, fsrs, type Grade, Rating } from "ts-fsrs";
import type { Attempt } from "../exercise/work";
import { groupBy } from "../marking/names";

const DAY_MS = 24 * 3600 * 1000;

/** Nothing waits much longer than half a semester. */
const scheduler = fsrs({ enable_short_term: false, maximum_interval: 60 });

export interface Memory {
  /** It went wrong on the last day that she tried it. */
  isMissed: boolean;
  /** A day, as `dayOf` counts them. */
  due: number;
  /** The estimated probability that she would solve it today. */
  recall: number;
}

/** The number of the day on the student's own calendar. */
export function dayOf(time: Date | string = new Date()): number {
  const date = new Date(time);
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;
}

/** Undefined without a marked attempt. All the attempts of one day are one review. */
export function memoryOf(attempts: Attempt[]): Memory | undefined {
  const today = dayOf();
  // An attempt dated ahead by a wrong clock would otherwise keep its exercise away until then.
  const marked = attempts.filter(({ at, verdict }) => verdict !== "ungraded" && dayOf(at) <= today);
  let card = createEmptyCard();
  let grade: Grade | undefined;
  for (const [day, ofDay] of groupBy(marked, ({ at }) => dayOf(at))) {
    grade = gradeOf(ofDay);
    card = scheduler.next(card, day * DAY_MS, grade).card;
  }
  if (grade === undefined) return undefined;
  const isMissed = grade === Rating.Again;
  const recall = scheduler.get_retrievability(card, today * DAY_MS, false);
  return { isMissed, due: isMissed ? today : card.due.getTime() / DAY_MS, recall };
}

function gradeOf(attempts: Attempt[]): Grade {
  if (attempts.some(({ verdict }) => verdict !== "right")) return Rating.Again;
  return attempts[0]?.helped ? Rating.Hard : Rating.Good;
}
