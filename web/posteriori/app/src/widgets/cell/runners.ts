import { say } from "../../platform/messages";
import { type Call, python } from "../../runtime/python";
import type { Cell, Runner } from "./cell";

/** Remembers which code each cell has run in the current worker. */
class History {
  private readonly entries = new Map<Cell, { code: string; generation: number }>();

  record(cell: Cell, code: string): void {
    this.entries.set(cell, { code, generation: python.generation });
  }

  has(cell: Cell, code: string): boolean {
    const entry = this.entries.get(cell);
    return entry?.code === code && entry.generation === python.generation;
  }
}

/** Each run starts from nothing: `fresh` replaces the namespace, and `private` leaves a lesson's alone. */
export class ScriptRunner implements Runner {
  private readonly history = new History();

  constructor(private readonly options: { fresh: true } | { private: true } = { fresh: true }) {}

  run(cell: Cell, call: Call): Promise<boolean> {
    this.history.record(cell, cell.code);
    return cell.execute(call, this.options);
  }

  async revive(cell: Cell, call: Call): Promise<void> {
    if (this.history.has(cell, cell.shownCode)) return;
    await cell.send(call, cell.shownCode, this.options);
    this.history.record(cell, cell.shownCode);
  }
}

/** Cells share one namespace, and running one first runs those above it that have not run. */
export class NotebookRunner implements Runner {
  readonly cells: Cell[] = [];
  private readonly succeeded = new History();
  private readonly withLiveControls = new History();
  /** Edits that failed or never came back. Running them again unasked would trap the reader. */
  private readonly troubled = new Map<Cell, string>();
  private readonly replaced = new History();

  async run(cell: Cell, call: Call): Promise<boolean> {
    await this.runAbove(cell, call);
    const succeeded = await this.track(cell, () => cell.execute(call));
    for (const above of this.above(cell).filter((each) => this.replaced.has(each, each.code))) {
      if (!this.succeeded.has(above, above.code)) cell.notice(say("cell.original_used", { label: above.source.label }));
    }
    return succeeded;
  }

  async revive(cell: Cell, call: Call): Promise<void> {
    const code = cell.shownCode;
    if (this.withLiveControls.has(cell, code)) return;
    // A picture that needs nothing from above does not wait for what is above, such as matplotlib.
    const isAlone = cell.source.standsAlone && code === cell.source.code;
    if (!isAlone) await this.runAbove(cell, call);
    await cell.send(call, code, { private: isAlone });
    this.withLiveControls.record(cell, code);
  }

  codeAbove(cell: Cell): string {
    return this.above(cell)
      .map(({ code }) => code)
      .join("\n");
  }

  private above(target: Cell): Cell[] {
    return this.cells.slice(0, this.cells.indexOf(target)).filter(({ source }) => source.isPrerequisite);
  }

  private async runAbove(target: Cell, call: Call): Promise<void> {
    for (const cell of this.above(target)) {
      const { code, source } = cell;
      if (this.succeeded.has(cell, code) || this.replaced.has(cell, code)) continue;
      const isTroubled = code !== source.code && this.troubled.get(cell) === code;
      if (!isTroubled && (await this.track(cell, () => cell.executeAside(call)))) continue;
      if (code === source.code) continue;
      await cell.send(call, source.code);
      this.withLiveControls.record(cell, source.code);
      this.replaced.record(cell, code);
    }
  }

  private async track(cell: Cell, execute: () => Promise<boolean>): Promise<boolean> {
    const { code } = cell;
    this.troubled.set(cell, code);
    const succeeded = await execute();
    this.withLiveControls.record(cell, code);
    if (succeeded) {
      this.troubled.delete(cell);
      this.succeeded.record(cell, code);
    }
    return succeeded;
  }
}
