import type { EditorView } from "@codemirror/view";
import type { Output } from "../output/outputs";
import { OutputView } from "../output/view";
import { embeddedJson, find } from "../page/dom";
import { say } from "../page/messages";
import { type Call, python, Stopped } from "../python/python";
import { showWaiting } from "../python/status";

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
}

const PATIENCE_MS = 200;

/** An editor with its buttons and its output. Fires "edit" and "state". */
export class Cell extends EventTarget {
  readonly source: CellSource;
  readonly view: OutputView;
  editor?: EditorView;
  /** The code that made the output on show. */
  shownCode: string;
  private text: string;
  private shown: string;
  private stopWaiting = () => {};

  constructor(
    readonly root: HTMLElement,
    private readonly runner: Runner,
  ) {
    super();
    this.source = embeddedJson("script[type='application/json']", root);
    this.text = this.shownCode = this.source.code;
    const panes = [...root.querySelectorAll<HTMLElement>(".outputs")];
    this.view = new OutputView((index, values) => this.updateControls(index, values), panes[0] ?? root, panes[1]);
    this.view.replace(this.source.outputs);
    this.shown = JSON.stringify(this.source.outputs);
    this.part("run").addEventListener("click", () => this.run());
    this.part("stop").addEventListener("click", () => python.stop());
  }

  get code(): string {
    return this.text;
  }

  /** With an editor, the change can be undone there. */
  set code(code: string) {
    if (this.editor) this.editor.dispatch({ changes: { from: 0, to: this.editor.state.doc.length, insert: code } });
    else {
      find("pre", this.part("editor")).textContent = code;
      this.edited(code);
    }
  }

  get state(): CellState {
    return this.root.dataset.state as CellState;
  }

  part(name: "editor" | "run" | "stop" | "output"): HTMLElement {
    return find(`[data-testid="${name}"]`, this.root);
  }

  async loadEditor(): Promise<void> {
    const { createEditor } = await import("../editor/editor");
    this.editor ??= createEditor({ code: this.text, onRun: () => this.run(), onChange: (code) => this.edited(code) });
    this.part("editor").replaceChildren(this.editor.dom);
  }

  async run(): Promise<void> {
    if (this.state === "running") return;
    this.setState("running");
    this.root.classList.add("stale");
    try {
      this.setState((await python.inTurn((call) => this.runner.run(this, call))) ? "done" : "error");
    } catch (reason) {
      this.freshen();
      this.interrupted(reason);
    }
  }

  /** Runs the code in the editor, showing its output as it comes. */
  async execute(call: Call, options: object = {}): Promise<boolean> {
    this.shownCode = this.code;
    this.shown = "";
    const succeeded = await this.send(call, this.code, options, (output) => {
      this.freshen();
      this.view.append(output);
    });
    this.freshen();
    return succeeded;
  }

  /** Runs on behalf of another cell. The output changes at once or not at all, so the page does not jump. */
  async executeAside(call: Call): Promise<boolean> {
    const [code, outputs] = [this.code, [] as Output[]];
    const succeeded = await this.send(call, code, {}, (output) => outputs.push(output));
    if (JSON.stringify(outputs) !== this.shown) this.view.replace(outputs);
    this.shown = JSON.stringify(outputs);
    this.shownCode = code;
    if (this.state !== "running") this.setState(succeeded ? "done" : "error");
    return succeeded;
  }

  async send(call: Call, code: string, options: object = {}, show: (output: Output) => void = () => {}) {
    const { label, figureHeight } = this.source;
    const details = { code, label, figure_height: figureHeight, ...options };
    return (await call("execution.run", details, { onOutput: (output) => show(output as Output) })) === true;
  }

  notice(text: string): void {
    this.shown = "";
    this.view.append({ kind: "notice", text });
  }

  private async updateControls(index: number, values: unknown[]): Promise<Output[] | undefined> {
    // Most updates take a few milliseconds. Only a slow one shows progress and offers Stop.
    let before: CellState | undefined;
    const slow = setTimeout(() => {
      if (this.state === "running") return;
      before = this.state;
      this.setState("running");
    }, PATIENCE_MS);
    try {
      const outputs = await python.inTurn(async (call) => {
        await this.runner.revive(this, call);
        return call<Output[]>("controls.update", { label: this.source.label, index, values });
      });
      if (before) this.setState(before);
      return outputs;
    } catch (reason) {
      this.interrupted(reason);
      return undefined;
    } finally {
      clearTimeout(slow);
    }
  }

  private interrupted(reason: unknown): void {
    this.notice(reason instanceof Stopped ? say("cell.stopped") : (reason as Error).message);
    this.setState(reason instanceof Stopped ? "idle" : "error");
  }

  /** The last run's output stays, dimmed, until there is something to put in its place. */
  private freshen(): void {
    if (this.root.classList.contains("stale")) this.view.replace([]);
    this.root.classList.remove("stale");
  }

  private edited(code: string): void {
    this.text = code;
    this.dispatchEvent(new Event("edit"));
  }

  private setState(state: CellState): void {
    const stop = this.part("stop");
    if (document.activeElement === stop) this.part("run").focus();
    this.root.dataset.state = state;
    stop.toggleAttribute("disabled", state !== "running");
    this.stopWaiting();
    this.stopWaiting = state === "running" ? showWaiting(find(".cell-status", this.root)) : () => {};
    this.dispatchEvent(new Event("state"));
  }
}
