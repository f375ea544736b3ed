/** Which cells a cell builds on, and the names of the states and outputs that follow from them. */
import type { Cell } from "./cell";
import { NEW_PYTHON, type Step } from "./worker";

let keysMade = 0;

export function basisOf(steps: Pick<Step, "cell" | "code">[]): string {
  return JSON.stringify(steps.map(({ cell, code }) => [code, cell.take]));
}

export class Plans {
  /** By what led to each state. */
  private readonly keys = new Map<string, string>();

  constructor(private readonly cells: Cell[]) {}

  above(cell: Cell): Cell[] {
    return this.cells.slice(0, this.cells.indexOf(cell)).filter(({ isInChain }) => isInChain);
  }

  /** From the top down to `cell`, as the cells now read. */
  steps(cell: Cell): Step[] {
    return this.chain([...this.above(cell), cell]);
  }

  /** A picture that needs nothing from above does not wait for what is above, such as matplotlib. */
  stepsForPicture(cell: Cell): Step[] {
    const isAlone = cell.source.standsAlone && this.basis(cell) === this.lessonsBasis(cell);
    return isAlone ? this.chain([cell]) : this.steps(cell);
  }

  /** Names the state that moving the last cell's controls has led to. */
  pictureKey(steps: Step[]): string {
    const { key, cell } = steps.at(-1) as Step;
    return this.keyOf(key, "picture", cell.picture.id);
  }

  withSeed(step: Step, above: Step[], seed: string): Step {
    return { ...step, seed, key: this.keyAfter(above.at(-1), step.code, seed), keyIfCertain: step.key };
  }

  /** Stands for all that an output of `cell` follows from, as the cells now read. */
  basis(cell: Cell): string {
    return basisOf([...this.above(cell), cell].map((each) => ({ cell: each, code: each.code })));
  }

  lessonsBasis(cell: Cell): string {
    const above = this.cells.slice(0, this.cells.indexOf(cell)).filter(({ source }) => source.isRun);
    return JSON.stringify([...above, cell].map(({ source }) => [source.code, 0]));
  }

  /** The keys that no cell leads to any more, so that the worker can free their states. */
  takeUnwantedKeys(): string[] {
    const wanted = new Set(
      this.cells.flatMap((cell) => {
        const forPicture = this.stepsForPicture(cell);
        return [this.steps(cell).at(-1)?.key, forPicture.at(-1)?.key, this.pictureKey(forPicture)];
      }),
    );
    const unwanted = [...this.keys].filter(([, key]) => !wanted.has(key));
    for (const [ledBy] of unwanted) this.keys.delete(ledBy);
    return unwanted.map(([, key]) => key);
  }

  private chain(cells: Cell[]): Step[] {
    let last: Step | undefined;
    return cells.map((cell) => {
      last = { cell, code: cell.code, seed: cell.seed, key: this.keyAfter(last, cell.code, cell.seed) };
      return last;
    });
  }

  private keyAfter(above: Step | undefined, code: string, seed: string): string {
    return this.keyOf(above?.key ?? NEW_PYTHON, above?.cell.take ?? 0, code, seed);
  }

  private keyOf(...ledBy: (string | number)[]): string {
    const name = JSON.stringify(ledBy);
    if (!this.keys.has(name)) this.keys.set(name, String(++keysMade));
    return this.keys.get(name) as string;
  }
}
