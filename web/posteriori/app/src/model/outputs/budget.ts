/**
 * The kernel caps what a run shows (kernel/output/outputs.py), but the code that it runs can go round it. So the page checks
 * each output again, with a little slack, and a run that fails the check is ended.
 */
import { say } from "../../platform/messages";
import { isList } from "./lists";
import type { AnimationOutput, DrawnField, Field, FigureOutput, Output, TableOutput, TextOutput } from "./outputs";
import { isProse } from "./prose";

// Twice the kernel's characters: JavaScript counts an emoji as two.
const MOST = { characters: 200_000, lines: 2200, pictures: 50, messages: 100 };
const LONGEST_MESSAGE = 20_000;
const MOST_ROWS = 100;
const MOST_COLUMNS = 50;
const MOST_FIELDS = 50;
const MOST_OPTIONS = 100;
const MOST_HEIGHTS = 1001;
const MOST_POINTS = 200;
const LONGEST_PNG = 100_000_000;
const LONGEST_SIDE = 8000;
const MOST_FRAMES = 300;
// Several times what the kernel sends, as it may also redraw before each question, download or set of controls.
const REDRAWS = { atOnce: 300, everyMs: 5 };

const isText = (value: unknown) => typeof value === "string" && value.length <= LONGEST_MESSAGE;

function isTable({ title, columns, rows, footer, notes }: TableOutput): boolean {
  const isRow = (cells: string[]) => isList(cells, MOST_COLUMNS, isText);
  const isSmall = JSON.stringify(rows).length <= 1_000_000;
  return (
    isText(title) &&
    isList(columns, MOST_COLUMNS, ({ name }) => isText(name)) &&
    isList(rows, MOST_ROWS, isRow) &&
    isSmall &&
    isRow(footer) &&
    isRow(notes)
  );
}

/** The size that counts is the one in the PNG's header, as a small file can unpack to gigabytes. */
function isFigure({ png, width, height, description }: FigureOutput): boolean {
  if (typeof png !== "string" || png.length > LONGEST_PNG || !png.startsWith("iVBORw0KGgo")) return false;
  const header = new DataView(Uint8Array.from(atob(png.slice(0, 32)), (byte) => byte.charCodeAt(0)).buffer);
  const sides = [width, height, header.getUint32(16), header.getUint32(20)];
  return isText(description) && sides.every((side) => side <= LONGEST_SIDE);
}

function isAnimation(animation: AnimationOutput): boolean {
  const { frames, interval } = animation;
  return (
    isList(frames, MOST_FRAMES, ({ png }) => isFigure({ ...animation, kind: "figure", png })) &&
    frames.length > 0 &&
    Number.isFinite(interval)
  );
}

function isDrawn(field: DrawnField): boolean {
  const states = [field.value, field.start].flatMap((state) => Object.values(state));
  const ranges = field.type === "sketch" ? [field.limits] : [field.x.limits, (field.y ?? field.x).limits];
  return (
    states.every((values) => isList(values, field.type === "sketch" ? MOST_HEIGHTS : MOST_POINTS, Number.isFinite)) &&
    ranges.every((ends) => isList(ends, 2, Number.isFinite) && ends[0] < ends[1])
  );
}

function isField(field: Field): boolean {
  if (!isText(field.name) || !isText(field.label)) return false;
  if (field.type === "sketch" || field.type === "points") return isDrawn(field);
  if (field.type === "choice" || field.type === "buttons") return isList(field.options, MOST_OPTIONS, isText);
  if (field.type === "slider") return [field.low, field.high, field.step, field.value].every(Number.isFinite);
  return field.type === "checkbox" || (field.type === "text" && typeof field.value === "string");
}

/** What one run, or one move of a control, may still show. */
export class Budget {
  private left = { ...MOST };
  /** The length of the last, unfinished line of text, which is given back if that line is replaced. */
  private line = { length: 0, stream: undefined as TextOutput["stream"] };
  private redrawsDue = 0;

  /** Throws if it is malformed or over a cap. */
  admit(output: unknown): Output {
    try {
      if (this.fits(output as Output)) return output as Output;
    } catch {
      // Too malformed even to read.
    }
    throw new Error(say("output.refused"));
  }

  private spend(what: keyof typeof MOST, amount = 1): boolean {
    this.left[what] -= amount;
    return this.left[what] >= 0;
  }

  /** What replaces other output takes no room, so it is its pace that is capped. */
  private mayRedraw(): boolean {
    const now = performance.now();
    this.redrawsDue = Math.max(this.redrawsDue, now) + REDRAWS.everyMs;
    return this.redrawsDue - now <= REDRAWS.atOnce * REDRAWS.everyMs;
  }

  private fitsText({ text, stream, replaces }: TextOutput): boolean {
    if (typeof text !== "string") return false;
    let before = stream === this.line.stream ? this.line.length : 0;
    if (replaces) [this.left.characters, before] = [this.left.characters + before, 0];
    const lines = text.split("\n");
    this.line = { stream, length: (lines.length > 1 ? 0 : before) + `${lines.at(-1)}`.length };
    return (
      (!replaces || lines.length > 1 || this.mayRedraw()) &&
      this.spend("characters", text.length || (replaces ? 0 : 1)) &&
      this.spend("lines", lines.length - 1)
    );
  }

  private fits(output: Output): boolean {
    if (output.kind !== "text") this.line.length = 0;
    switch (output.kind) {
      case "text":
        return this.fitsText(output);
      case "clear":
        this.left = { ...MOST };
        return this.mayRedraw();
      case "prose":
        return this.spend("pictures") && isProse(output.nodes);
      case "animation":
        return this.spend("pictures") && isAnimation(output);
      case "notice":
        return this.spend("messages") && isText(output.text);
      case "error":
        return this.spend("messages") && [output.traceback, output.message, output.explanation].every(isText);
      case "table":
        return this.spend("pictures") && isTable(output);
      case "figure":
        return this.spend("pictures") && isFigure(output);
      case "chart": // Its contents are checked where it is drawn.
        return this.spend("pictures");
      case "controls":
        return (
          this.spend("pictures") &&
          isList(output.fields, MOST_FIELDS, isField) &&
          output.outputs.every((inner) => inner.kind !== "clear" && !("replaces" in inner) && this.fits(inner))
        );
    }
  }
}
