/** Runs the students' code in the background, each student in a worker that nobody else has touched. */

import { Python } from "../../runtime/python";
import { makeWanted } from "../../runtime/snapshot-maker";
import { runCode } from "../exercise/run-code";
import type { Graded, Row } from "./grades";
import type { Run, Task } from "./score";
import type { Sent } from "./senders";

// Each has a second core, on which its next worker starts. With fewer, one student's code could miss its time limit.
const WORKERS = Math.max(1, Math.min(3, Math.floor(navigator.hardwareConcurrency / 2)));

export class CodeQueue {
  /** Why the queue has stopped, when Python itself could not run. */
  failure?: string;
  private readonly runs = new WeakMap<Sent, Map<string, Run>>();
  private readonly running = new Set<string>();
  private waiting: Row[] = [];
  private workers = 0;

  constructor(private readonly onProgress: (row: Row) => void) {}

  get left(): number {
    return this.waiting.length + this.running.size;
  }

  runOf(file: Sent, task: Task): Run | undefined {
    return this.runs.get(file)?.get(versionOf(task.exercise));
  }

  /** Forgets the runs that could not be finished, or that a busy computer may have cut short. */
  forgetUnfinished(rows: Row[]): void {
    for (const runs of rows.flatMap(({ person }) => person.files).flatMap((file) => this.runs.get(file) ?? [])) {
      for (const [id, run] of runs) if (isUnfinished(run)) runs.delete(id);
    }
  }

  hasUnfinished({ person }: Row): boolean {
    return person.files.some((file) => [...(this.runs.get(file)?.values() ?? [])].some(isUnfinished));
  }

  /** Replaces whatever was waiting. */
  work(rows: Row[]): void {
    this.failure = undefined;
    this.waiting = rows.filter(({ answers }) => answers.some(({ state }) => state === "queued"));
    while (this.workers < WORKERS && this.waiting.length > 0) void this.drain();
  }

  private async drain(): Promise<void> {
    this.workers++;
    let next: Python | undefined;
    for (let row = this.waiting.shift(); row; row = this.waiting.shift()) {
      if (this.running.has(row.person.id)) continue;
      this.running.add(row.person.id);
      try {
        await makeWanted(); // What the first student's worker lacked, all the others will have.
        // Starting a worker is most of a student's time, so the next one starts meanwhile.
        const python = next ?? startedFor(row);
        next = this.waiting[0] && startedFor(this.waiting[0]);
        await this.runAll(row.answers, python);
      } catch (error) {
        this.failure = (error as Error).message;
        this.waiting = [];
      }
      this.running.delete(row.person.id);
      this.onProgress(row);
    }
    next?.close();
    this.workers--;
  }

  private async runAll(answers: Graded[], python: Python): Promise<void> {
    try {
      for (const { file, task, response, state } of answers) {
        const { exercise } = task;
        const runs = this.runs.get(file) ?? new Map<string, Run>();
        this.runs.set(file, runs);
        if (state !== "queued" || runs.has(versionOf(exercise))) continue;
        if (exercise.kind !== "code" || response?.answer?.kind !== "code") continue;
        // A Python that cannot start stops the queue. Whatever happens after that concerns one answer only.
        await python.inTurn(async () => {});
        runs.set(
          versionOf(exercise),
          await runCode(python, exercise, response.answer.code).catch(() => "not_run" as const),
        );
      }
    } finally {
      python.close();
    }
  }
}

/** The row only chooses its snapshot. It is given no code yet, so it can serve any student. */
function startedFor({ answers }: Row): Python {
  const python = new Python();
  const codes = answers.map(({ response }) => (response?.answer?.kind === "code" ? response.answer.code : ""));
  python.expected = () => ({ code: codes.join("\n") });
  python.start();
  return python;
}

function versionOf({ id, fingerprint }: Task["exercise"]): string {
  return `${id} ${fingerprint}`;
}

function isUnfinished(run: Run): boolean {
  return run === "not_run" || run.status === "timeout" || run.status === "crashed";
}
