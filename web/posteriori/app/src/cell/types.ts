import type { Output } from "../output/outputs";
import type { Call } from "../python/python";
import type { Cell } from "./cell";

/** What the builder says of a cell. */
export interface CellSource {
  /** Stays the same across builds, and is unique in its page. */
  id: string;
  /** Names it in tracebacks. */
  label: string;
  code: string;
  outputs: Output[];
  /** Whether the cells below depend on it: false for `eval: false`, and for one that is meant to fail. */
  isPrerequisite: boolean;
  /** Whether it uses no name from another cell. */
  standsAlone: boolean;
  figureHeight: number | null;
}

export type CellState = "idle" | "running" | "done" | "error";

/** Decides what else must run with a cell. */
export interface Runner {
  run(cell: Cell, call: Call): Promise<boolean>;
  /** Makes sure that the worker has the functions behind the controls that `cell` shows. */
  revive(cell: Cell, call: Call): Promise<void>;
  /** Wraps the calls that follow a control's move. */
  aroundControls?<Result>(cell: Cell, call: Call, job: (call: Call) => Promise<Result>): Promise<Result>;
  /** The code whose names `cell` can use. */
  codeAbove?(cell: Cell): string;
}
