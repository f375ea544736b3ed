/**
 * Cells that build on each other: a lesson, an embed, or a script on its own.
 *
 * The promise: a run gives what a new Python would give after the cells above, as they now read. Each state of the
 * worker is named by a key that stands for the cells that led to it, so a run resumes at the last state that still holds.
 */
import { python } from "../../runtime/python";
import { onFilesChanged } from "../files/mirror";
import type { Output } from "../outputs/outputs";
import { settle } from "../outputs/settle";
import { Cell, type CellSource, type CellState, newSeed } from "./cell";
import { expectedBy } from "./expected";
import { differOnlyIn, haveSameControls, lookAlike, type Move } from "./picture";
import { basisOf, Plans } from "./plans";
import { blameAnEdit, refresh, setOutputs, showStored } from "./showing";
import { inTurn, running, runningAs, showingIfSlow, type Turn } from "./turns";
import { type Keyboard, NEW_PYTHON, type Outcome, resume, runMove, runStep, type Step } from "./worker";

const OUT_OF_MEMORY = /^[\w.]*MemoryError/;

/** Fires "change" when an output may have become out of date, or up to date. */
export class Notebook extends EventTarget {
  readonly cells: Cell[] = [];
  readonly keyboards = new Map<Cell, Keyboard>();
  private readonly plans = new Plans(this.cells);
  /** The states that a cell has reached only to fail. */
  private readonly failed = new Set<string>();

  /** A lesson's cells come with the outputs that the build has stored. */
  constructor(private readonly kind: "lesson" | "script") {
    super();
    python.expected = () => expectedBy(kind, this.cells);
    onFilesChanged((names) => {
      for (const cell of this.cells) cell.hasOldFiles ||= cell.opened.some((name) => names.includes(name));
      this.changed();
    });
  }

  add(source: CellSource): Cell {
    const cell = new Cell(source);
    this.cells.push(cell);
    cell.basis = this.plans.lessonsBasis(cell);
    cell.addEventListener("edit", () => this.changed());
    return cell;
  }

  isOutdated(cell: Cell): boolean {
    return cell.hasOldFiles || cell.basis !== this.plans.basis(cell);
  }

  /** Whether this cell and those that it builds on all read as the lesson has them. */
  readsAsTheLesson(cell: Cell): boolean {
    return this.plans.basis(cell) === this.plans.lessonsBasis(cell);
  }

  codeAbove(cell: Cell): string {
    return this.plans
      .above(cell)
      .map(({ code }) => code)
      .join("\n");
  }

  /** Brings back the lesson's code and output. Its variables follow at the next run. */
  reset(cell: Cell): void {
    if (running.cell === cell) python.stop();
    cell.isInChain = cell.source.isRun;
    cell.code = cell.source.code;
    showStored(this.plans, cell);
    this.changed();
  }

  /** Empties the output, as when the cell is given another script. */
  clear(cell: Cell): void {
    if (cell.state === "running") python.stop();
    setOutputs(cell, [], this.plans.basis(cell), cell.code);
    if (cell.state !== "running") cell.setState("idle");
    this.changed();
  }

  async run(cell: Cell): Promise<void> {
    if (cell.state === "running") return;
    cell.setState("running");
    const state = await this.inTurn(cell, async (turn) => {
      const steps = this.plans.steps(cell);
      const last = steps.pop() as Step;
      const culprit = await this.reach(turn, steps);
      if (!culprit) return (await this.runInView(turn, last, steps)) ? "done" : "error";
      setOutputs(cell, [], basisOf([...steps, last]), last.code, [{ kind: "failed_above", cell: culprit }]);
      return "error";
    });
    cell.setState(state);
    this.changed();
  }

  /** Resolves to what the `index`th controls now show, or to nothing if the cell's whole output has been redrawn. */
  async move(cell: Cell, index: number, values: unknown[]): Promise<Output[] | undefined> {
    const move: Move = { index, values: structuredClone(values) };
    const { picture } = cell;
    let isRedrawn = false;
    await showingIfSlow(cell, () =>
      this.inTurn(cell, async (turn) => {
        if (picture !== cell.picture) return undefined; // A run or Reset has since replaced these controls.
        const steps = this.plans.stepsForPicture(cell);
        const key = this.plans.pictureKey(steps);
        const ends = [steps, this.plans.steps(cell)].map((each) => (each.at(-1) as Step).key);
        const state = { key, starts_at: picture.moves.length > 0 ? [] : ends };
        if (!this.isOutdated(cell)) move.outputs = await runningAs(cell, () => runMove(turn.call, move, state));
        if (move.outputs) picture.record(move);
        else isRedrawn = await this.revive(turn, steps, move);
        return undefined;
      }),
    );
    this.changed();
    return isRedrawn ? undefined : move.outputs;
  }

  /** Runs those of `steps` that the worker does not have. Gives the cell whose failure stops the run, if one does. */
  private async reach(turn: Turn, steps: Step[]): Promise<Cell | undefined> {
    const failedAt = steps.findIndex((step) => this.failed.has(step.key) && mustSucceed(step));
    const keys = [NEW_PYTHON, ...steps.slice(0, failedAt < 0 ? undefined : failedAt).map(({ key }) => key)];
    const reached = await resume(turn.call, turn.renew, keys, this.plans.takeUnwantedKeys());
    for (const [at, step] of [...steps.entries()].slice(reached)) {
      const { cell } = step;
      const outputs: Output[] = [];
      const { ok } = await showingIfSlow(cell, () => this.execute(turn, step, (output) => settle(outputs, output)));
      const basis = basisOf(steps.slice(0, at + 1));
      // A picture that has been played with stays as it is. If it is now out of date, its next move redraws it.
      const isKept = ok && cell.picture.moves.length > 0 && haveSameControls(cell.outputs, outputs);
      if (!isKept) refresh(this.plans, cell, ok && !cell.source.showsOutput ? [] : outputs, basis, step.code);
      if (cell.state !== "running") cell.setState(ok ? "done" : "error");
      if (!ok && mustSucceed(step)) return cell;
    }
    return undefined;
  }

  /** The run that the reader has asked for: with new draws, new answers, and its output shown as it comes. */
  private async runInView(turn: Turn, planned: Step, above: Step[]): Promise<boolean> {
    const { cell, code } = planned;
    const step = this.plans.withSeed(planned, above, newSeed());
    const [basis, before, earlierBasis] = [basisOf([...above, step]), cell.outputs, cell.basis];
    let hasBegun = false;
    // The last run's output stays until there is something to put in its place.
    const begin = () => {
      if (!hasBegun) setOutputs(cell, [], basis, code);
      hasBegun = true;
    };
    cell.answers = [];
    const { ok, isCertain, hiding } = await this.execute(
      turn,
      step,
      (output) => {
        begin();
        cell.add(output);
      },
      begin,
    ).catch((reason) => {
      begin();
      throw reason;
    });
    begin();
    if (!isCertain) cell.seed = step.seed;
    if (!cell.source.isRun) cell.isInChain = ok;
    if (basis === earlierBasis && !lookAlike(before, cell.outputs)) {
      cell.take++;
      cell.basis = basisOf([...above, step]);
    }
    if (hiding.length > 0) cell.remark({ kind: "files", report: new Map([["files.hiding", hiding]]) });
    blameAnEdit(this.plans, cell);
    const unfinished = above.findLast((each) => this.failed.has(each.key) && !each.cell.source.mayFail);
    if (unfinished) cell.remark({ kind: "unfinished_above", cell: unfinished.cell });
    if (cell.outputs.some((output) => output.kind === "error" && OUT_OF_MEMORY.test(output.message))) {
      await turn.renew(); // A worker never gives memory back.
      cell.remark({ kind: "restarted" });
    }
    return ok;
  }

  /** Brings a picture back in the worker, with its history, and makes `move`. Says whether the cell was redrawn. */
  private async revive(turn: Turn, steps: Step[], move: Move): Promise<boolean> {
    const { cell, code, key: start } = steps.at(-1) as Step;
    const basis = this.plans.basis(cell);
    const culprit = await this.reach(turn, steps.slice(0, -1));
    if (culprit) {
      cell.show(cell.outputs, [{ kind: "failed_above", cell: culprit }]);
      return true;
    }
    const outputs: Output[] = [];
    const { ok } = await this.execute(turn, steps.at(-1) as Step, (output) => settle(outputs, output));
    if (!haveSameControls(cell.outputs, outputs)) {
      setOutputs(cell, outputs, basis, code);
      cell.setState(ok ? "done" : "error");
      return true;
    }
    const key = this.plans.pictureKey(steps);
    const moves = [...cell.picture.moves, move];
    for (const [at, each] of moves.entries()) {
      const unseen = moves.findLast(({ index }) => index === each.index) !== each;
      const state = { key, unseen, starts_at: at === 0 ? [start] : [] };
      each.outputs = await runningAs(cell, () => runMove(turn.call, each, state));
    }
    cell.picture.record(move);
    // Redrawing would take the control from under the reader's finger, so it is done only when it must be.
    const isRedrawn = cell.remarks.length > 0 || !differOnlyIn(move.index, cell.outputs, outputs);
    Object.assign(cell, { basis, shownCode: code, hasOldFiles: false });
    if (isRedrawn) cell.show(outputs);
    return isRedrawn;
  }

  private async execute(turn: Turn, step: Step, onOutput: (output: Output) => void, onAsk = () => {}) {
    const keyboard = this.keyboards.get(step.cell);
    const asking = keyboard && {
      lines: keyboard.lines,
      withdraw: () => keyboard.withdraw(),
      ask(prompt: string) {
        onAsk();
        return keyboard.ask(prompt);
      },
    };
    const outcome: Outcome = await runningAs(step.cell, () => runStep(turn.call, step, asking, onOutput));
    step.cell.opened = outcome.opened;
    const key = (outcome.isCertain && step.keyIfCertain) || step.key;
    if (outcome.ok) this.failed.delete(key);
    else this.failed.add(key);
    return outcome;
  }

  private inTurn<State extends CellState | undefined>(cell: Cell, job: (turn: Turn) => Promise<State>) {
    python.expected = () => expectedBy(this.kind, this.cells, [...this.plans.above(cell), cell]);
    return inTurn(cell, job);
  }

  /** Where all reads as the lesson again, the lesson's own outputs are the true ones. */
  private changed(): void {
    for (const cell of this.kind === "lesson" ? this.cells : []) {
      const isAtRest = cell.state !== "running" && cell.picture.moves.length === 0;
      if (isAtRest && cell.basis !== this.plans.basis(cell) && this.readsAsTheLesson(cell))
        showStored(this.plans, cell);
    }
    this.dispatchEvent(new Event("change"));
  }
}

/** The lesson's own code may fail on a student's data, and she must still be able to go on to what does fit them. */
function mustSucceed({ cell, code }: Step): boolean {
  return code !== cell.source.code && !cell.source.mayFail;
}
