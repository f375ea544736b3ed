/** The slips that a student makes most often. */
import type { Exercise, Slip } from "../exercise/data";
import { keysOfSlips, markAnswer } from "../exercise/marking";
import { groupBy } from "../marking/names";
import type { Diary } from "./diary";
import { dayOf } from "./schedule";

const MOST_SHOWN = 8;

type Fetch = (id: string) => Promise<Exercise>;

interface Occasion {
  key: string;
  id: string;
  variant: number;
  /** Empty if unknown. */
  at: string;
}

export interface Habit {
  slip: Slip;
  /** Where she last made it. */
  exercise: Exercise;
  variant: number;
  at: string;
  times: number;
}

/** The commonest first, and of equals the latest. Checking the same figures again on the same day counts once. */
export async function frequentSlips(diary: Diary, fetch: Fetch): Promise<Habit[]> {
  const recorded = [...diary.attempts()].flatMap(([id, attempts]) =>
    attempts.flatMap(({ slips = [], variant, at }) => slips.map((key) => ({ key, id, variant, at }))),
  );
  const all = [...recorded, ...(await leftByRelease(diary, fetch))];
  const distinct = new Map(all.map((it) => [JSON.stringify([it.key, it.id, it.variant, dayOf(it.at)]), it]));
  const latestFirst = [...distinct.values()].sort((one, other) => other.at.localeCompare(one.at));
  const groups = [...groupBy(latestFirst, ({ key }) => key).values()].sort((one, other) => other.length - one.length);
  const habits: Habit[] = [];
  // A slip that the course no longer has makes room for the next.
  while (groups.length > 0 && habits.length < MOST_SHOWN) {
    const found = await Promise.all(groups.splice(0, MOST_SHOWN - habits.length).map((each) => habitOf(each, fetch)));
    habits.push(...found.flat());
  }
  return habits;
}

async function habitOf(occasions: Occasion[], fetch: Fetch): Promise<Habit[]> {
  const { key, id, variant, at } = occasions[0] as Occasion;
  const exercise = await fetch(id);
  const slip = exercise.slips.find((each) => each.key === key);
  const shown = variant <= exercise.practised ? variant : 0;
  return slip ? [{ slip, exercise, variant: shown, at, times: occasions.length }] : [];
}

/** The first release kept no attempts, but the answer that she left may still show a slip. */
async function leftByRelease(diary: Diary, fetch: Fetch): Promise<Occasion[]> {
  const found = [...diary.exercises.keys()].map(async (id) => {
    const work = diary.workInLesson(id);
    if (work?.rules !== 1 || work.solved || work.attempts === 0 || work.history.length > 0) return [];
    const exercise = await fetch(id);
    if (exercise.fingerprint !== work.fingerprint || !exercise.variants[work.variant]) return [];
    const mark = markAnswer(exercise, work.variant, work.answer, work.rules);
    return keysOfSlips(exercise, mark).map((key) => ({ key, id, variant: work.variant, at: "" }));
  });
  return (await Promise.all(found)).flat();
}
