/** One cell: its code, its output, and what that output was computed from. */
import type { Report } from "../files/mirror";
import type { Output } from "../outputs/outputs";
import { settle } from "../outputs/settle";
import { Picture } from "./picture";

/** What the builder says of a cell. */
export interface CellSource {
  /** Stays the same across builds, and is unique in its page. */
  id: string;
  /** Names it in tracebacks. */
  label: string;
  code: string;
  outputs: Output[];
  /** False for `eval: false`: the cells below build on it only once the reader has run it. */
  isRun: boolean;
  /** True for `error: true`: the cells below run whether or not it fails. */
  mayFail: boolean;
  /** False for `output: false`. */
  showsOutput: boolean;
  /** Whether the build has found that it needs no other cell. */
  standsAlone: boolean;
  /** The variables that the lesson's code sets. */
  defines: string[];
  figureHeight: number | null;
}

export type CellState = "idle" | "running" | "done" | "error";

/** What the page has to say about the last run, beside its output. */
export type Remark =
  | { kind: "failed_above" | "unfinished_above" | "stopped_above"; cell: Cell }
  | { kind: "removed_above"; cell: Cell; name: string }
  | { kind: "interrupted"; reason: unknown }
  | { kind: "restarted" }
  | { kind: "files"; report: Report };

export function newSeed(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16)).join("");
}

/** Fires "edit", "state", "outputs" when they are replaced, "output" when one is added, and "remarks". */
export class Cell extends EventTarget {
  state: CellState = "idle";
  /** As its run gave them, before any control was moved. */
  outputs: Output[];
  remarks: Remark[] = [];
  picture = new Picture();
  /** The code that made `outputs`. */
  shownCode: string;
  /** Stands for all that `outputs` were computed from. */
  basis = "";
  /** The files that its last run depended on, and whether the student has since changed one. */
  opened: string[] = [];
  hasOldFiles = false;
  /** Counts the times that the same code has given another output, which outdates the outputs below. */
  take = 0;
  /** With these, running it again unseen repeats its last run. */
  seed = newSeed();
  answers: string[] = [];
  /** Whether the cells below build on it. */
  isInChain: boolean;
  private text: string;

  constructor(readonly source: CellSource) {
    super();
    this.text = this.shownCode = source.code;
    this.outputs = source.outputs;
    this.isInChain = source.isRun;
  }

  get code(): string {
    return this.text;
  }

  set code(code: string) {
    if (code === this.text) return;
    this.text = code;
    this.answers = [];
    this.dispatchEvent(new Event("edit"));
  }

  get isEdited(): boolean {
    return this.text !== this.source.code;
  }

  setState(state: CellState): void {
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  show(outputs: Output[], remarks: Remark[] = []): void {
    [this.outputs, this.remarks] = [outputs, remarks];
    this.dispatchEvent(new Event("outputs"));
  }

  add(output: Output): void {
    settle(this.outputs, output);
    this.dispatchEvent(new CustomEvent("output", { detail: output }));
  }

  remark(remark: Remark): void {
    this.remarks = [...this.remarks, remark];
    this.dispatchEvent(new Event("remarks"));
  }
}
