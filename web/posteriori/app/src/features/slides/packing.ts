/** Shares a run of blocks out among slides: evenly, and breaking where the thought does. */

import { linesOf, ROOM } from "./lines";

/** The cost of a break in mid-thought. That of a slide is the square of the lines that it is short or over. */
const BAD_BREAK = 90;
/** A block, or a pair, this many times too long is better shrunk than divided. */
const TOLERANCE = 1.25;
const DIVISIBLE = `ul, ol, dl, blockquote, section, table, tbody, .prose-table, .callout, .theorem, .incremental,
  .nonincremental, .smaller, .captioned:has(> .prose-table), div:not([class], [data-exercise-asset])`;
/** What each part of a divided block repeats. */
const HEADS = ".callout-title, .block-title, figcaption, caption, colgroup, thead";

export function pack(blocks: Element[], room = ROOM): Element[][] {
  const parts = blocks.flatMap((block) => divide(block, room));
  const lines = parts.map((part) => linesOf(part));
  // The cheapest way to lay out the first 0, 1, 2... parts.
  const best = [{ cost: 0, slides: [] as Element[][] }];
  for (const [last, part] of parts.entries()) {
    const breaking = belongTogether(part, parts[last + 1]) ? BAD_BREAK : 0;
    const ways = [];
    for (let first = last, used = 0; first >= 0; first--) {
      used += lines[first] ?? 0;
      const slide = parts.slice(first, last + 1);
      const shown = slide.filter((_, at) => lines[first + at]);
      if (shown.length > 1 && used > (isPair(shown) ? TOLERANCE * room : room)) break;
      const { cost = 0, slides = [] } = best[first] ?? {};
      const unfilled = shown.length > 1 ? room - used : Math.max(0, room - used);
      ways.push({ cost: cost + breaking + unfilled ** 2, slides: [...slides, slide] });
    }
    best.push(ways.reduce((one, other) => (other.cost < one.cost ? other : one)));
  }
  return best.at(-1)?.slides ?? [];
}

function belongTogether(block: Element, next: Element | undefined): boolean {
  if (!next) return false;
  const leadsOn = block.matches("h3, h4, h5, h6") || (block.matches("p") && /[:,\p{L}]\s*$/u.test(block.textContent));
  const followsOn = next.matches("p") && /^\p{Ll}/u.test(next.textContent) && !next.firstChild?.hasChildNodes();
  return leadsOn || followsOn || next.matches(".maths, .equation, .guess, details.callout");
}

/** A sentence and its cell, or questions and their folded answer. Apart, one would have a slide that is nearly empty. */
function isPair([block, next, third]: Element[]): boolean {
  if (!block || !next || third) return false;
  return next.matches("details.callout") || (block.matches("p") && next.matches(".cell"));
}

/** A list, table or callout too long for a slide becomes several, each with some of its items. */
function divide(block: Element, room: number): Element[] {
  const items = [...block.children].filter((child) => !child.matches(HEADS));
  const hasOwnText = [...block.childNodes].some((node) => node instanceof Text && node.data.trim());
  if (!block.matches(DIVISIBLE) || hasOwnText || linesOf(block) <= TOLERANCE * room) return [block];
  const heads = [...block.children].filter((child) => child.matches(HEADS));
  // Two lines are left for a sentence that leads into it, or for its title.
  const [first = [], ...later] = pack(items, ROOM - 2);
  block.replaceChildren(...heads, ...first);
  let before = first.length;
  const sequels = later.map((group) => {
    const sequel = withoutIds(block.cloneNode() as Element);
    sequel.append(...heads.map((head) => withoutIds(head.cloneNode(true) as Element)), ...group);
    if (sequel instanceof HTMLDetailsElement) sequel.open = true;
    if (sequel instanceof HTMLOListElement) sequel.start += before;
    before += group.length;
    return sequel;
  });
  return [block, ...sequels];
}

export function withoutIds<Copy extends Element>(copy: Copy): Copy {
  for (const each of [copy, ...copy.querySelectorAll("[id]")]) each.removeAttribute("id");
  return copy;
}
