/** The day's short set: first what she missed, then what she is likeliest to have forgotten. */
import type { Diary } from "./diary";
import type { Item, Sitting } from "./records";
import { dayOf } from "./schedule";

const SET_SIZE = 5;
/** A set begun before midnight is still the day's set for this long. */
const LATE_NIGHT_MS = 4 * 3600 * 1000;

export interface Outlook {
  /** Exercises that today's sets do not have, the most urgent first. */
  due: string[];
  ahead: string[];
  /** Days until the next one is due. Undefined if she has tried none. */
  wait?: number;
}

/** The set to show, which is started now if today has had none and something is due. */
export function todaysSet(diary: Diary): Sitting | undefined {
  const sets = setsOfToday(diary);
  const current = sets.find((set) => !isComplete(diary, set)) ?? sets[0];
  return current ?? startSet(diary, outlook(diary).due);
}

export function startSet(diary: Diary, ids: string[]): Sitting | undefined {
  return ids.length > 0 ? diary.start("daily", ids.slice(0, SET_SIZE)) : undefined;
}

export function isDone(diary: Diary, set: Sitting, item: Item): boolean {
  const work = diary.workOn(set, item);
  return !!work && (work.solved || work.solutionSeen);
}

export function outlook(diary: Diary): Outlook {
  const today = dayOf();
  const taken = new Set(setsOfToday(diary).flatMap((set) => diary.itemsOf(set).map(({ exercise }) => exercise)));
  const memories = [...diary.memories()].sort(
    ([, one], [, other]) => Number(other.isMissed) - Number(one.isMissed) || one.recall - other.recall,
  );
  const left = memories.filter(([id]) => !taken.has(id));
  const waits = memories.map(([, { due }]) => Math.max(due - today, 1));
  return {
    due: left.filter(([, { due }]) => due <= today).map(([id]) => id),
    ahead: left.filter(([, { due }]) => due > today).map(([id]) => id),
    wait: waits.length > 0 ? Math.min(...waits) : undefined,
  };
}

function isComplete(diary: Diary, set: Sitting): boolean {
  return diary.itemsOf(set).every((item) => isDone(diary, set, item));
}

function setsOfToday(diary: Diary): Sitting[] {
  return diary.sittings("daily").filter((set) => {
    const isRecent = Math.abs(Date.now() - Date.parse(set.startedAt)) < LATE_NIGHT_MS;
    return (isRecent || dayOf(set.startedAt) === dayOf()) && diary.itemsOf(set).length > 0;
  });
}
