/**
 * About how many lines of a slide a block takes. It is worked out from the markup, with nothing laid out, so that every
 * screen cuts a lesson at the same places. Fitting makes up for the error.
 */

import type { CellSource } from "../../model/cells/cell";
import type { Output } from "../../model/outputs/outputs";
import { embeddedJson } from "../../platform/dom";

/** What one slide holds. */
export const ROOM = 12;
const LETTERS_IN_A_LINE = 78;
const LINE_OF_CODE = 0.75;
const TABLE_ROW = 1.1;
const PICTURE = 7;
const GAP = 0.5;
const BLOCKS = "p, div, li, ul, ol, dt, dd, pre, table, blockquote, details, summary, figure, img, h3, h4, h5, .maths";

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const lineCount = (text: string) => text.trimEnd().split("\n").length;

export function linesOf(block: Element, letters = LETTERS_IN_A_LINE): number {
  if (block.matches("[hidden], template, script, hr, .pause")) return 0;
  if (block.matches(".exercise")) return ROOM;
  if (block.matches(".cell")) return Math.min(ROOM, linesOfCell(block));
  if (block.matches("img")) return PICTURE;
  if (block.matches("pre")) return LINE_OF_CODE * lineCount(block.textContent ?? "") + 2 * GAP;
  if (block.matches(".maths, .equation")) return linesOfMaths(block);
  if (block.matches("table, tbody"))
    return sum([...block.querySelectorAll("tr")].map((row) => linesOf(row, letters))) + GAP;
  if (block.matches("tr")) return TABLE_ROW * Math.max(1, Math.ceil(lettersIn(block) / letters));
  if (block.matches(".tabset")) return Math.max(0, ...[...block.children].map((tab) => linesOf(tab, letters)));
  if (block.matches(".columns")) {
    return Math.max(0, ...[...block.children].map((column) => linesOf(column, letters / block.childElementCount)));
  }
  const inner = [...block.children].filter((child) => child.matches(BLOCKS) || child.querySelector(BLOCKS));
  const own = lettersIn(block) - sum(inner.map(lettersIn));
  const text = own > 0 ? Math.ceil(own / letters) + (block.matches("li") ? GAP / 2 : GAP) : 0;
  return text + sum(inner.map((child) => linesOf(child, block.matches("ul, ol, .callout") ? letters - 3 : letters)));
}

/** Spaces count only inside text. A formula carries a second copy of itself, for screen readers. */
function lettersIn(node: Node): number {
  if (node instanceof Text) return node.data.trim() ? node.length : 0;
  if (node instanceof Element && node.matches(".katex-mathml, script")) return 0;
  return sum([...node.childNodes].map(lettersIn));
}

/** KaTeX writes the height of each part of a formula on a strut, in em. */
function linesOfMaths(block: Element): number {
  const heights = [...block.querySelectorAll<HTMLElement>(".strut")].map((it) => Number.parseFloat(it.style.height));
  return 0.75 * Math.max(1, ...heights.filter(Number.isFinite)) + 2 * GAP;
}

function linesOfCell(cell: Element): number {
  const { code, outputs } = embeddedJson<CellSource>("script[type='application/json']", cell);
  const editor = cell.matches(".folded") ? 0 : LINE_OF_CODE * lineCount(code) + 1;
  return editor + 2 + sum(outputs.map(linesOfOutput));
}

function linesOfOutput(output: Output): number {
  if (output.kind === "text") return LINE_OF_CODE * lineCount(output.text);
  if (output.kind === "table") return TABLE_ROW * (output.rows.length + 2);
  return output.kind === "prose" || output.kind === "notice" ? 2 : ROOM;
}
