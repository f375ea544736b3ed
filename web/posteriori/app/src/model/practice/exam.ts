/** A mock exam: choosing its questions, and marking them once it is handed in. */
import type { CodeExercise, Exercise } from "../exercise/data";
import { type CodeRun, keysOfSlips, type Mark, markAnswer, markCode, type Verdict } from "../exercise/marking";
import { blankWork, hasContent, type Work, withAttempt } from "../exercise/work";
import { type Diary, type Listed, shuffled } from "./diary";
import { answerKey, type Item, type Sitting } from "./records";

/** It spreads over the lessons first, and then over the kinds. New figures are preferred to those of the lesson. */
export function startExam(diary: Diary, lessons: string[], size: number): Sitting {
  const left = shuffled([...diary.exercises.values()].filter(({ lesson }) => lessons.includes(lesson)));
  const chosen: Listed[] = [];
  const alike = (exercise: Listed, trait: "lesson" | "kind") => chosen.filter((it) => it[trait] === exercise[trait]);
  const sameness = (exercise: Listed) => alike(exercise, "kind").length * (exercise.practised ? 1 : 2);
  while (chosen.length < size && left.length > 0) {
    left.sort(
      (one, other) => alike(one, "lesson").length - alike(other, "lesson").length || sameness(one) - sameness(other),
    );
    chosen.push(...left.splice(0, 1));
  }
  return diary.start(
    "exam",
    shuffled(chosen).map(({ id }) => id),
  );
}

export function finish(diary: Diary, exam: Sitting): void {
  diary.save({ ...exam, finishedAt: new Date().toISOString() });
}

/** Undefined until the question has been marked, or a written answer judged. */
export function verdictOn(diary: Diary, exam: Sitting, item: Item): Verdict | undefined {
  const verdicts = diary.workOn(exam, item)?.history.map(({ verdict }) => verdict);
  return verdicts?.filter((verdict) => verdict !== "ungraded").at(-1);
}

export function scoreOfExam(diary: Diary, exam: Sitting): { right: number; count: number } {
  const items = diary.itemsOf(exam);
  return {
    right: items.filter((item) => verdictOn(diary, exam, item) === "right").length,
    count: items.length,
  };
}

/** Its answer was given to other figures or options, so it cannot be marked. */
export function hasChanged(work: Work | undefined, exercise: Exercise): boolean {
  return hasContent(work?.answer) && work?.fingerprint !== exercise.fingerprint;
}

/** Marks a question, and records the verdict. A blank counts as wrong. Rejects if `run` does. */
export async function markQuestion(
  diary: Diary,
  exam: Sitting,
  item: Item,
  exercise: Exercise,
  run: (exercise: CodeExercise, code: string) => Promise<CodeRun>,
): Promise<Mark> {
  const answer = diary.workOn(exam, item)?.answer;
  const mark =
    exercise.kind === "code" && answer?.kind === "code" && hasContent(answer)
      ? markCode(exercise, await run(exercise, answer.code))
      : markAnswer(exercise, item.variant, answer);
  const verdict = mark.verdict === "unreadable" ? "wrong" : mark.verdict;
  if (verdict !== "ungraded") record(diary, exam, item, verdict, keysOfSlips(exercise, mark));
  return mark;
}

/** A verdict changes only if another device went on with the exam after this one had marked it. */
export function record(diary: Diary, exam: Sitting, item: Item, verdict: Verdict, slips: string[] = []): void {
  if (verdict === verdictOn(diary, exam, item)) return;
  const work = diary.workOn(exam, item) ?? blankWork("", item.variant);
  diary.store.save(answerKey(exam, item), withAttempt(work, verdict, slips));
}
