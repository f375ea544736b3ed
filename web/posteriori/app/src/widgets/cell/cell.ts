import type { EditorView } from "@codemirror/view";
import type { Cell as CellModel, CellSource, CellState } from "../../model/cells/cell";
import { Notebook } from "../../model/cells/notebook";
import { running } from "../../model/cells/turns";
import type { ErrorOutput, Output } from "../../model/outputs/outputs";
import { button, element, embeddedJson, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { python } from "../../runtime/python";
import { plainListing } from "../editor/listing";
import { announce, inWords } from "../output/announce";
import { renderRetry } from "../output/retry";
import { OutputView } from "../output/view";
import { showWaiting } from "../status/status";
import { Input } from "./input";
import { renderRemark } from "./remarks";

const shown = new WeakMap<CellModel, Cell>();

/** A cell's editor, buttons and output. Fires "edit" and "state". Without a notebook, it runs on its own. */
export class Cell extends EventTarget {
  readonly model: CellModel;
  readonly source: CellSource;
  editor?: EditorView;
  private readonly view: OutputView;
  private readonly input: Input;
  private readonly status: HTMLElement;
  private remarks: HTMLElement[] = [];
  private markError = (_line: number | null) => {};
  private stopWaiting = () => {};
  private wasRunAgain = false;

  constructor(
    readonly root: HTMLElement,
    readonly notebook = new Notebook("script"),
  ) {
    super();
    this.source = embeddedJson("script[type='application/json']", root);
    this.model = notebook.add(this.source);
    shown.set(this.model, this);
    this.status = find(".cell-status", root);
    const panes = [...root.querySelectorAll<HTMLElement>(".outputs")];
    this.view = new OutputView((index, values) => this.move(index, values), panes[0] ?? root, panes[1]);
    this.view.replace(this.model.outputs);
    this.input = new Input(root, this.view.textPane);
    this.input.offerBoxFor(this.code);
    notebook.keyboards.set(this.model, this.input);

    this.part("run").addEventListener("click", () => this.run());
    this.part("stop").addEventListener("click", () => python.stop());
    this.model.addEventListener("edit", () => this.drawCode());
    this.model.addEventListener("state", () => this.drawState());
    this.model.addEventListener("outputs", () => this.drawOutputs());
    this.model.addEventListener("output", (event) => this.view.append((event as CustomEvent<Output>).detail));
    this.model.addEventListener("remarks", () => this.drawRemarks());
    notebook.addEventListener("change", () => this.drawStanding());
  }

  get code(): string {
    return this.model.code;
  }

  /** With an editor, the change can be undone there. */
  set code(code: string) {
    this.model.code = code;
  }

  get state(): CellState {
    return this.model.state;
  }

  part(name: "editor" | "run" | "stop" | "output"): HTMLElement {
    return find(`[data-testid="${name}"]`, this.root);
  }

  async loadEditor(): Promise<void> {
    const editing = await import("../editor/editor").catch(() => undefined);
    if (!editing) return this.part("editor").append(renderRetry(say("cell.no_editor")));
    this.editor ??= editing.createEditor({
      code: this.code,
      onRun: () => this.run(),
      onChange: (code) => {
        this.code = code;
      },
      codeAbove: () => this.notebook.codeAbove(this.model),
    });
    const { editor } = this;
    this.part("editor").replaceChildren(editor.dom);
    this.markError = (line) => editing.markError(editor, this.code === this.model.shownCode ? line : null);
    this.markError(this.error?.line ?? null);
  }

  async run(): Promise<void> {
    if (this.state === "running") return this.answerSecondRun();
    // The last run's output stays, dimmed, until there is something to put in its place.
    this.root.classList.add("replacing");
    await this.notebook.run(this.model);
    this.root.classList.remove("replacing");
    const [{ outputs }, isDone] = [this.model, this.model.state === "done"];
    // Or a beginner who has only defined a function would think that the button is broken.
    if (isDone && outputs.length === 0) this.status.textContent = say("cell.nothing_to_show");
    const said = this.remarks.map(({ firstChild }) => firstChild?.textContent).join(" ");
    announce(() => `${isDone ? say("cell.finished") : ""} ${inWords(outputs)} ${said}`);
    if (this.error?.message.startsWith("EOFError")) this.input.askForMore();
    else if (this.model.state === "error") this.bringErrorIntoView();
  }

  /** Scrolls to it, and puts the focus on what holds it up. */
  goThere(): void {
    this.root.dispatchEvent(new Event("beforematch", { bubbles: true })); // Lets a slide that holds it come forward.
    for (let fold = this.root.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
      fold.open = true;
    }
    const question = this.root.querySelector<HTMLElement>(".cell-question input");
    (question ?? this.part(this.state === "running" ? "stop" : "run")).focus({ preventScroll: true });
    (question ?? this.part("run")).scrollIntoView({ block: "center" });
  }

  /** A run is never ended unasked, so the reader is shown what it waits for, or how to end it. */
  private answerSecondRun(): void {
    if (this.root.querySelector(".cell-question")) {
      this.goThere();
      return;
    }
    this.wasRunAgain = true;
    this.drawProgress();
    announce(() => this.status.textContent ?? "");
  }

  private get error(): ErrorOutput | undefined {
    return this.model.outputs.find((output) => output.kind === "error");
  }

  private async move(index: number, values: unknown[]): Promise<Output[] | undefined> {
    const outputs = await this.notebook.move(this.model, index, values);
    if (outputs) announce(() => inWords(outputs));
    return outputs;
  }

  /** Unless the reader has meanwhile moved on. */
  private bringErrorIntoView(): void {
    const { top, bottom } = this.root.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) return;
    (this.remarks.at(-1) ?? this.root.querySelector(".output-error"))?.scrollIntoView({ block: "nearest" });
  }

  private drawCode(): void {
    const { code, editor } = this;
    if (!editor) find("pre", this.part("editor")).replaceWith(plainListing(code));
    else if (editor.state.doc.toString() !== code) {
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: code } });
    }
    this.input.offerBoxFor(code);
    if (this.state !== "running") this.status.replaceChildren();
    this.drawStanding();
    this.dispatchEvent(new Event("edit"));
  }

  private drawOutputs(): void {
    this.root.classList.remove("replacing");
    this.view.replace(this.model.picture.over(this.model.outputs));
    this.drawRemarks();
    this.markError(this.error?.line ?? null);
  }

  private drawRemarks(): void {
    for (const remark of this.remarks) remark.remove();
    const retry = () => {
      this.part("run").focus();
      void this.run();
    };
    const actions = {
      retry,
      goTo: (cell: CellModel) => shown.get(cell)?.goThere(),
      reset: (cell: CellModel) => {
        shown.get(cell)?.dispatchEvent(new Event("reset"));
        retry();
      },
    };
    this.remarks = this.model.remarks.flatMap((remark) => renderRemark(remark, actions));
    this.view.textPane.append(...this.remarks);
  }

  private drawState(): void {
    const stop = this.part("stop");
    const isRunning = this.state === "running";
    if (document.activeElement === stop && !isRunning) this.part("run").focus();
    this.root.dataset.state = this.state;
    this.wasRunAgain &&= isRunning;
    stop.toggleAttribute("disabled", !isRunning);
    running[isRunning ? "addEventListener" : "removeEventListener"]("change", this.drawProgress);
    this.drawProgress();
    this.drawStanding();
    this.markError(isRunning ? null : (this.error?.line ?? null));
  }

  /** The cell that holds this one up may be far out of sight, in an endless loop or waiting for `input()`. */
  private readonly drawProgress = (): void => {
    this.stopWaiting();
    this.status.replaceChildren();
    if (this.state !== "running") return;
    const ahead = running.cell === this.model ? undefined : running.cell && shown.get(running.cell);
    const label = ahead?.notebook === this.notebook && ahead.source.label;
    const behind = label ? "cell.waiting_for" : "cell.waiting";
    const own = this.wasRunAgain ? "cell.still_running" : "python.running";
    this.stopWaiting = showWaiting(this.status, say(ahead ? behind : own, { label: label || "" }));
    if (ahead) this.status.append(button(say("cell.go_there"), () => ahead.goThere(), { class: "quiet" }));
  };

  /** Whether the output follows from the code on the screen. */
  private drawStanding(): void {
    const { model, root, status } = this;
    const hasOutput = model.outputs.length + model.remarks.length > 0;
    const cause = model.shownCode !== model.code ? "own" : model.hasOldFiles ? "file" : "above";
    const isOutdated = hasOutput && this.notebook.isOutdated(model);
    if (isOutdated) root.dataset.outdated = cause;
    else delete root.dataset.outdated;
    status.querySelector(".cell-outdated")?.remove();
    if (isOutdated && this.state !== "running") {
      status.replaceChildren(element("span", { class: "cell-outdated" }, say(`cell.outdated_${cause}`)));
    }
    this.dispatchEvent(new Event("state"));
  }
}
