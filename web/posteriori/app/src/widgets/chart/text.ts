/** Measures labels without laying out the page. */

export interface Font {
  rem: number;
  /** Of tick labels, in pixels. */
  size: number;
  lineHeight: number;
  /** The share of its usual height that a plot may take. A slide sets `--flatten` to make a chart fit. */
  flatten: number;
  width(text: string): number;
}

const ruler = document.createElement("canvas").getContext("2d");

export function currentFont(chart?: Element): Font {
  const root = getComputedStyle(document.documentElement);
  const rem = Number.parseFloat(root.fontSize);
  const size = 0.75 * rem;
  if (ruler) ruler.font = `${size}px ${root.getPropertyValue("--sans") || "sans-serif"}`;
  const width = (text: string) => Math.max(...text.split("\n").map((line) => ruler?.measureText(line).width ?? 0));
  const flatten = Number(chart && getComputedStyle(chart).getPropertyValue("--flatten")) || 1;
  return { rem, size, lineHeight: 1.15 * size, flatten, width };
}

export function shorten(text: string, room: number, font: Font): string {
  if (font.width(text) <= room) return text;
  const letters = [...text];
  const cut = (length: number) => `${letters.slice(0, length).join("").trimEnd()}…`;
  let length = Math.floor((letters.length * room) / font.width(text));
  while (length > 1 && font.width(cut(length)) > room) length--;
  return cut(Math.max(1, length));
}

/** Breaks between words; a word wider than `room` keeps a line to itself. */
export function wrap(text: string, room: number, font: Font): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && font.width(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
