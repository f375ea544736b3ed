/** One student's work in a package: this browser's copy, joined with the platform's, and what it earns. */
import type { Store } from "../../platform/store";
import { type Assignment, hash, type Student, variantFor } from "../assignment/assignment";
import { drawerOf } from "../assignment/drawer";
import { meet } from "../copies";
import type { CodeExercise } from "../exercise/data";
import type { CodeRun } from "../exercise/marking";
import { hasContent, readWork, type Work } from "../exercise/work";
import { gradeOf, scoreOf, type Task } from "../marking/score";
import { type Ask, bringIn } from "../merging";
import type { Away, State } from "./state";

const EARNED = "earned";

export class Ledger {
  private readonly drawer: string;
  /** Code need not be run again, and an answer keeps what it earned when its exercise changes. */
  private readonly earned: Map<string, number>;
  private away: Record<string, Away> = {};
  /** The platform's work on exercises that this package lacks is passed on, for the package that has them. */
  private readonly exercises: Set<string>;

  constructor(
    private readonly assignment: Assignment,
    readonly tasks: Task[],
    private readonly student: Student,
    private readonly store: Store & { draftKeys(): string[] },
  ) {
    this.drawer = drawerOf(assignment.id, student);
    this.earned = new Map(Object.entries(store.load(EARNED) ?? {}));
    this.exercises = new Set(assignment.items.map(({ exercise }) => exercise));
  }

  /** False if she had to choose between two copies and did not. */
  join({ works, drafts, earned, away }: State, ask: Ask): Promise<boolean> {
    this.away = away;
    for (const [answer, share] of Object.entries(earned)) if (!this.earned.has(answer)) this.earned.set(answer, share);
    for (const exercise of Object.keys(works)) this.exercises.add(exercise);
    const keyed = Object.entries(works).map(([exercise, work]): [string, Work] => [this.drawer + exercise, work]);
    return bringIn(this.store, [...keyed, ...Object.entries(drafts)], ask);
  }

  /** The whole state. It also notes in this browser what each answer has earned. */
  snapshot(): State {
    const state: State = { assignment: this.assignment.id, works: {}, away: {}, earned: {}, drafts: {} };
    for (const exercise of this.exercises) {
      const [work, away] = [this.workOn(exercise), this.awayOf(exercise)];
      const share = work && this.ownShare(exercise, work);
      if (work) state.works[exercise] = work;
      if (away) state.away[exercise] = away;
      if (work && share !== undefined) state.earned[hashOf(exercise, work)] = share;
    }
    for (const key of this.store.draftKeys()) state.drafts[key] = this.store.load(key);
    if (JSON.stringify(state.earned) !== JSON.stringify(this.store.load(EARNED))) this.store.save(EARNED, state.earned);
    return state;
  }

  /** From 0 to 100, over all but the written answers. Undefined until she has answered something. */
  score(): number | undefined {
    const scored = this.tasks.filter(({ exercise }) => exercise.kind !== "written");
    if (!scored.some(({ exercise: { id } }) => this.workOn(id)?.stamp ?? this.awayOf(id))) return undefined;
    const parts = scored.map(({ exercise, points }) => ({ share: this.shareOf(exercise.id), weight: points }));
    return gradeOf(parts, 100);
  }

  readonly shareOf = (exercise: string): number => {
    const work = this.workOn(exercise);
    return this.awayOf(exercise)?.share ?? (work && this.ownShare(exercise, work)) ?? 0;
  };

  /** The code that earns nothing until it has been run. */
  unmarked(): [CodeExercise, code: string][] {
    return this.tasks.flatMap(({ exercise }): [CodeExercise, string][] => {
      const work = this.workOn(exercise.id);
      if (exercise.kind !== "code" || work?.answer?.kind !== "code") return [];
      const waits = work.fingerprint === exercise.fingerprint && this.ownShare(exercise.id, work) === undefined;
      return waits ? [[exercise, work.answer.code]] : [];
    });
  }

  noteRun(exercise: CodeExercise, code: string, run: CodeRun): void {
    const given = { answer: { kind: "code", code } as const, fingerprint: exercise.fingerprint };
    this.earned.set(hashOf(exercise.id, given), scoreOf(exercise, 0, given, run).share);
  }

  /** Set while her latest answer is one that another browser could not send. */
  awayOf(exercise: string): Away | undefined {
    const [away, stamp] = [this.away[exercise], this.workOn(exercise)?.stamp];
    const side = away && meet(stamp && { value: "here", stamp }, { value: "away", stamp: away.stamp });
    return side === "incoming" ? away : undefined;
  }

  workOn(exercise: string): Work | undefined {
    return readWork(this.store.load(this.drawer + exercise));
  }

  private ownShare(id: string, work: Work): number | undefined {
    if (!hasContent(work.answer)) return 0;
    const exercise = this.tasks.find((task) => task.exercise.id === id)?.exercise;
    if (exercise?.fingerprint !== work.fingerprint || exercise.kind === "code")
      return this.earned.get(hashOf(id, work));
    return scoreOf(exercise, variantFor(this.assignment, this.student, exercise), work).share;
  }
}

function hashOf(exercise: string, { answer, fingerprint }: Pick<Work, "answer" | "fingerprint">): string {
  return hash(JSON.stringify([exercise, fingerprint, answer])).toString(36);
}
