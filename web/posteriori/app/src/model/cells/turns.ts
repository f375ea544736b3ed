/** A cell's turn at the worker: whose code is running, and what the cell says if the turn is cut short. */
import { type Call, python, type Renew, Stopped } from "../../runtime/python";
import { filesSettled, WRITTEN } from "../files/mirror";
import type { Cell, CellState } from "./cell";

/** Work that is over sooner than this does not show as running. */
const PATIENCE_MS = 200;

export interface Turn {
  call: Call;
  renew: Renew;
}

/** The cell whose code Python is running, in any of the page's notebooks. Fires "change". */
export const running: EventTarget & { cell?: Cell } = new EventTarget();

/** If `job` is cut short, `running.cell` is left to say whose code that was. */
export async function runningAs<Result>(cell: Cell, job: () => Promise<Result>): Promise<Result> {
  setRunning(cell);
  const result = await job();
  setRunning(undefined);
  return result;
}

/** Gives the state that `job` leaves `cell` in. */
export async function inTurn<State extends CellState | undefined>(cell: Cell, job: (turn: Turn) => Promise<State>) {
  let culprit: Cell | undefined;
  let state: State | CellState;
  try {
    state = await python.inTurn((call, renew) =>
      job({ call, renew }).finally(() => {
        culprit = running.cell;
        setRunning(undefined);
      }),
    );
  } catch (reason) {
    cell.remarks = cell.remarks.filter(({ kind }) => kind === "files");
    cell.remark({ kind: "interrupted", reason });
    if (culprit && culprit !== cell) cell.remark({ kind: "stopped_above", cell: culprit });
    state = reason instanceof Stopped ? "idle" : "error";
  }
  const report = await filesSettled();
  // A slider's function may write at every move.
  if (state === undefined) for (const message of WRITTEN) report.delete(message);
  if (report.size > 0) cell.remark({ kind: "files", report });
  return state;
}

export async function showingIfSlow<Result>(cell: Cell, job: () => Promise<Result>): Promise<Result> {
  let before: CellState | undefined;
  const slow = setTimeout(() => {
    if (cell.state === "running") return;
    before = cell.state;
    cell.setState("running");
  }, PATIENCE_MS);
  try {
    return await job();
  } finally {
    clearTimeout(slow);
    if (before && cell.state === "running") cell.setState(before);
  }
}

function setRunning(cell: Cell | undefined): void {
  running.cell = cell;
  running.dispatchEvent(new Event("change"));
}
