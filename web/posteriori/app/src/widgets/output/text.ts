/** Printed text, with a terminal's colour codes as colours, and a last line that can be written again. */
import type { TextOutput } from "../../model/outputs/outputs";
import { element } from "../../platform/dom";

// biome-ignore lint/suspicious/noControlCharactersInRegex: every code starts with this character
const CODE = /\x1b(?:\[([\d;:?]*)([@-~])|\[?[\d;:?]*$)/g;
const SWITCHES: Record<number, string> = { 1: "bold", 2: "faint", 3: "italic", 4: "underline" };

const MOST_LINES_UNBOXED = 300;

/** The classes in force, each under what it sets. */
type Style = Record<string, string>;

export function withoutCodes(text: string): string {
  return text.replace(CODE, "");
}

/** The nearest of the eight colours that the themes have, whose bits are red, green and blue. */
function nearestColour(codes: number[]): number {
  const isTrueColour = codes.shift() === 2;
  const [index = 0] = codes;
  const given = codes.splice(0, isTrueColour ? 3 : 1);
  if (!isTrueColour && (index < 16 || index > 231)) return index < 16 ? index % 8 : 0;
  const parts = isTrueColour ? given : [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return parts.reduce((bits, part, at) => bits + (part > Math.max(...parts) / 2 ? 2 ** at : 0), 0);
}

function restyled(before: Style, codes: number[]): Style {
  let style = { ...before };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const [tens, unit] = [Math.floor(code / 10), code % 10];
    const layer = { 3: "ink", 9: "ink", 4: "paper", 10: "paper" }[tens];
    if (code === 0) style = {};
    else if (layer) style[layer] = unit === 9 ? "" : `ansi-${layer}-${unit === 8 ? nearestColour(codes) : unit}`;
    else if (tens === 0 && SWITCHES[unit]) style[unit] = `ansi-${SWITCHES[unit]}`;
    else if (tens === 2) Object.assign(style, unit === 2 ? { 1: "", 2: "" } : { [unit]: "" });
  }
  return style;
}

export class TextBlock {
  readonly root: HTMLElement;
  private style: Style = {};
  private styleAtLineStart: Style = {};
  private readonly line = element("span");
  /** The start of a code whose end has not come yet. */
  private unfinished = "";
  private lines = 0;

  constructor(readonly stream: TextOutput["stream"]) {
    this.root = element(
      "pre",
      { class: stream === "stderr" ? "output-text output-warning" : "output-text" },
      this.line,
    );
  }

  write({ text, replaces }: TextOutput): void {
    if (replaces) {
      this.line.replaceChildren();
      [this.style, this.unfinished] = [this.styleAtLineStart, ""];
    }
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) {
      this.draw(text.slice(0, end));
      this.endLine();
      this.lines += text.split("\n").length - 1;
    }
    if (this.lines > MOST_LINES_UNBOXED) {
      this.root.classList.add("output-long");
      this.root.tabIndex = 0;
    }
    this.draw(text.slice(end));
    this.root.hidden = this.root.firstChild === this.line && !this.line.firstChild;
  }

  /** What is written so far can no longer be replaced. */
  endLine(): void {
    while (this.line.firstChild) this.line.before(this.line.firstChild);
    this.styleAtLineStart = this.style;
  }

  private draw(more: string): void {
    const text = this.unfinished + more;
    let from = 0;
    this.unfinished = "";
    for (const { 0: code, 1: numbers = "", 2: command, index } of text.matchAll(CODE)) {
      this.put(text.slice(from, index));
      from = index + code.length;
      if (command === "m") this.style = restyled(this.style, numbers.split(/[;:]/).map(Number));
      else if (!command) this.unfinished = code.slice(0, 50);
    }
    this.put(text.slice(from));
  }

  private put(text: string): void {
    const classes = Object.values(this.style).join(" ").trim();
    if (!text) return;
    if (!classes && this.line.lastChild instanceof Text) this.line.lastChild.appendData(text);
    else this.line.append(classes ? element("span", { class: classes }, text) : text);
  }
}
