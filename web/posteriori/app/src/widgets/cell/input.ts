/** The two ways of answering `input()`. */
import type { Keyboard } from "../../model/cells/worker";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { HAS_JSPI } from "../../runtime/worker/protocol";

const LONGEST_PROMPT = 2000;

export class Input implements Keyboard {
  private question?: HTMLFormElement;
  private answers?: HTMLTextAreaElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly pane: HTMLElement,
  ) {}

  /** Asks in the output pane, and takes the focus until it is answered. */
  ask(prompt: string): Promise<string> {
    this.withdraw();
    const before = document.activeElement;
    const field = element("input", { type: "text", autocomplete: "off", autocapitalize: "off", enterkeyhint: "send" });
    const words = element("span", {}, prompt.slice(0, LONGEST_PROMPT).trim() || say("cell.input"));
    const send = element("button", { class: "primary" }, say("cell.send"));
    const form = element("form", { class: "cell-question" }, element("label", {}, words, field), send);
    this.question = this.pane.appendChild(form);
    field.focus();
    return new Promise((resolve) => {
      form.onsubmit = (event) => {
        event.preventDefault();
        if (before instanceof HTMLElement) before.focus({ preventScroll: true });
        this.withdraw();
        resolve(field.value);
      };
    });
  }

  withdraw(): void {
    this.question?.remove();
    this.question = undefined;
  }

  /** The answers typed beforehand. */
  get lines(): string[] {
    const text = this.answers?.value ?? "";
    return text === "" ? [] : text.replace(/\n$/, "").split("\n");
  }

  /** Where Python cannot pause, code that calls `input` gets a box for its answers. */
  offerBoxFor(code: string): void {
    if (!HAS_JSPI && /\binput\s*\(/.test(code)) this.box();
  }

  /** After a run that wanted more answers than it had. */
  askForMore(): void {
    if (!HAS_JSPI) this.box().focus();
  }

  private box(): HTMLTextAreaElement {
    if (!this.answers) {
      this.answers = element("textarea", { rows: 2, autocapitalize: "off", spellcheck: "false" });
      find(".cell-bar", this.root).append(
        element("label", { class: "cell-answers" }, say("cell.answers"), this.answers),
      );
    }
    return this.answers;
  }
}
