import type { EditorView } from "@codemirror/view";
import { Budget } from "../../model/outputs/budget";
import type { ErrorOutput, Output } from "../../model/outputs/outputs";
import { button, embeddedJson, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { type Call, DownloadFailed, python, Stopped } from "../../runtime/python";
import { announce, inWords } from "../output/announce";
import { renderRetry } from "../output/retry";
import { OutputView } from "../output/view";
import { showWaiting } from "../status/status";
import { Input } from "./input";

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

const PATIENCE_MS = 200;

/** The cell whose turn it is in Python, and those that have asked for one. */
let current: Cell | undefined;
const inLine = new Set<Cell>();

function explain(reason: unknown): string {
  if (reason instanceof Stopped) return say("cell.stopped");
  // From JSON.parse: the worker is no longer making sense.
  return reason instanceof SyntaxError ? say("python.crashed") : (reason as Error).message;
}

/** An editor with its buttons and its output. Fires "edit" and "state". */
export class Cell extends EventTarget {
  readonly source: CellSource;
  readonly view: OutputView;
  editor?: EditorView;
  /** The code that made the output on show. */
  shownCode: string;
  private text: string;
  private shown: string;
  private readonly input: Input;
  private markError = (_line: number | null) => {};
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
    this.input = new Input(root, this.view.textPane);
    this.input.offerBoxFor(this.text);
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
    const editing = await import("../editor/editor").catch(() => undefined);
    if (!editing) return this.part("editor").append(renderRetry(say("cell.no_editor")));
    this.editor ??= editing.createEditor({
      code: this.text,
      onRun: () => this.run(),
      onChange: (code) => this.edited(code),
      codeAbove: () => this.runner.codeAbove?.(this) ?? "",
    });
    const { editor } = this;
    this.part("editor").replaceChildren(editor.dom);
    this.markError = (line) => editing.markError(editor, this.code === this.shownCode ? line : null);
    this.markError(this.error?.line ?? null);
  }

  async run(): Promise<void> {
    if (this.state === "running") return;
    this.setState("running");
    this.root.classList.add("stale");
    try {
      const succeeded = await this.inTurn((call) => this.runner.run(this, call));
      this.setState(succeeded ? "done" : "error");
      const { outputs } = this.view;
      // Or a beginner who has only defined a function would think that the button is broken.
      if (outputs.length === 0) find(".cell-status", this.root).textContent = say("cell.nothing_to_show");
      announce(() => `${succeeded ? say("cell.finished") : ""} ${inWords(outputs)}`);
      this.recover();
    } catch (reason) {
      this.freshen();
      this.interrupted(reason);
    }
  }

  /** Runs the code in the editor, showing its output as it comes. */
  async execute(call: Call, options: object = {}): Promise<boolean> {
    this.shownCode = this.code;
    this.shown = "";
    this.markError(null);
    const succeeded = await this.send(call, this.code, options, (output) => {
      this.freshen();
      this.view.append(output);
    });
    this.freshen();
    this.markError(this.error?.line ?? null);
    return succeeded;
  }

  /** Runs on behalf of another cell. The output changes at once or not at all, so the page does not jump. */
  async executeAside(call: Call): Promise<boolean> {
    const [code, outputs] = [this.code, [] as Output[]];
    const succeeded = await this.send(call, code, {}, (output) => outputs.push(output));
    if (JSON.stringify(outputs) !== this.shown) this.view.replace(outputs);
    this.shown = JSON.stringify(outputs);
    this.shownCode = code;
    this.markError(this.error?.line ?? null);
    if (this.state !== "running") this.setState(succeeded ? "done" : "error");
    return succeeded;
  }

  async send(call: Call, code: string, options: object = {}, show: (output: Output) => void = () => {}) {
    const { label, figureHeight } = this.source;
    const details = { code, label, figure_height: figureHeight, typed: this.input.lines, ...options };
    const budget = new Budget();
    const onOutput = (output: unknown) => show(budget.admit(output));
    const input = (question: unknown) => {
      this.freshen();
      return this.input.ask(`${(question as { prompt?: string } | null)?.prompt}`);
    };
    try {
      return (await call("session.execution.run", details, { onOutput, services: { input } })) === true;
    } finally {
      this.input.withdraw();
    }
  }

  notice(text: string): void {
    this.freshen();
    this.shown = "";
    this.view.append({ kind: "notice", text });
  }

  private get error(): ErrorOutput | undefined {
    return this.view.outputs.find((output) => output.kind === "error");
  }

  private inTurn<Result>(job: (call: Call) => Promise<Result>): Promise<Result> {
    inLine.add(this);
    const turn = python.inTurn((call) => {
      current = this;
      for (const cell of inLine) cell.showStatus();
      return job(call).finally(() => {
        current = undefined;
      });
    });
    return turn.finally(() => inLine.delete(this));
  }

  /** Two errors ask something of the page. */
  private recover(): void {
    const message = this.error?.message ?? "";
    if (message.startsWith("EOFError")) this.input.askForMore();
    else if (/^[\w.]*MemoryError/.test(message)) {
      // A worker never gives memory back.
      python.stop();
      this.notice(say("cell.restarted"));
    }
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
      const update = async (call: Call) => {
        await this.runner.revive(this, call);
        return call<Output[]>("session.controls.update", { label: this.source.label, index, values });
      };
      const outputs = await this.inTurn((call) => this.runner.aroundControls?.(this, call, update) ?? update(call));
      const budget = new Budget();
      for (const output of outputs) budget.admit(output);
      if (before) this.setState(before);
      announce(() => inWords(outputs));
      return outputs;
    } catch (reason) {
      this.interrupted(reason);
      return undefined;
    } finally {
      clearTimeout(slow);
    }
  }

  private interrupted(reason: unknown): void {
    const message = explain(reason);
    if (reason instanceof DownloadFailed) {
      const retry = () => {
        this.part("run").focus();
        void this.run();
      };
      this.shown = "";
      this.view.textPane.append(renderRetry(message, message === say("python.site_changed") ? undefined : retry));
    } else this.notice(message);
    announce(() => message);
    this.setState(reason instanceof Stopped ? "idle" : "error");
  }

  /** The last run's output stays, dimmed, until there is something to put in its place. */
  private freshen(): void {
    if (this.root.classList.contains("stale")) this.view.replace([]);
    this.root.classList.remove("stale");
  }

  private edited(code: string): void {
    this.text = code;
    this.input.offerBoxFor(code);
    if (this.state === "done") this.showStatus();
    this.dispatchEvent(new Event("edit"));
  }

  private setState(state: CellState): void {
    const stop = this.part("stop");
    if (document.activeElement === stop) this.part("run").focus();
    this.root.dataset.state = state;
    stop.toggleAttribute("disabled", state !== "running");
    this.showStatus();
    this.dispatchEvent(new Event("state"));
  }

  /** The cell that holds this one up may be far out of sight, in an endless loop or waiting for `input()`. */
  private showStatus(): void {
    this.stopWaiting();
    const status = find(".cell-status", this.root);
    status.replaceChildren();
    if (this.state !== "running") return;
    const ahead = current === this ? undefined : current;
    this.stopWaiting = showWaiting(status, ahead && say("cell.waiting"));
    if (!ahead) return;
    const goThere = () => (ahead.root.querySelector<HTMLElement>(".cell-question input") ?? ahead.part("stop")).focus();
    status.append(button(say("cell.go_there"), goThere, { class: "quiet" }));
  }
}
