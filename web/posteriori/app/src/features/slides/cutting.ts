/** Cuts a lesson's blocks into slides: where its author says, and wherever else they would not fit. */

import { element } from "../../platform/dom";
import { linesOf, ROOM } from "./lines";
import { pack, withoutIds } from "./packing";
import { Slide } from "./slide";

/** From the front matter of a `format: revealjs` deck. A lesson has none. */
export type DeckSettings = { slideLevel: number; incremental: boolean; smaller: boolean; institutes: string[] } | null;

interface Section {
  heading?: HTMLElement;
  blocks: Element[];
}

/** A slide that its author made stays whole while shrinking it this many times over would do. */
const MOST_CROWDING = 2.2;

const levelOf = (block: HTMLElement) => (/^H\d$/.test(block.tagName) ? Number(block.dataset.level ?? 1) : Infinity);

export function cutIntoSlides(title: HTMLElement, blocks: HTMLElement[], deck: DeckSettings): Slide[] {
  title.append(...(deck?.institutes ?? []).map((name) => element("p", { class: "byline" }, name)));
  const slides = [new Slide(undefined, [title], ["slide-title", "slide-centred"])];
  const unseen: Element[] = [];
  for (const { heading, blocks: content } of sectionsOf(blocks, deck)) {
    const lines = content.reduce((total, block) => total + linesOf(block), 0);
    // Hidden cells must stay in the page, in their order.
    unseen.push(...content);
    if (lines === 0 && !heading?.textContent.trim()) continue;
    const isDivider = heading && (deck ? levelOf(heading) < deck.slideLevel : lines === 0);
    const classes = Object.entries({
      "slide-section": isDivider,
      "slide-centred": (isDivider || heading?.matches(".center")) && lines < ROOM / 2,
      smaller: deck?.smaller || heading?.matches(".smaller"),
      incremental: (deck?.incremental || heading?.matches(".incremental")) && !heading?.matches(".nonincremental"),
    }).flatMap(([name, holds]) => (holds ? [name] : []));
    const isWhole = lines === 0 || (deck && lines <= MOST_CROWDING * ROOM);
    const groups = isWhole ? [unseen.splice(0)] : pack(unseen.splice(0));
    slides.push(...groups.map((group, at) => new Slide(heading && asTitle(heading, at > 0), group, classes)));
  }
  slides.at(-1)?.body.append(...unseen);
  return slides;
}

/** After a rule, a lesson carries on under its heading and a deck's slide has none. */
function sectionsOf(blocks: HTMLElement[], deck: DeckSettings): Section[] {
  const sections: Section[] = [{ blocks: [] }];
  for (const block of blocks) {
    const { heading, blocks: open = [] } = sections.at(-1) ?? {};
    const isHeading = levelOf(block) <= (deck?.slideLevel ?? 6);
    const isBreak = block.matches("hr:not(.drawn)");
    if (isHeading || isBreak) block.remove();
    if (isHeading) sections.push({ heading: block, blocks: [] });
    else if (!isBreak) open.push(block);
    else if (deck || !heading || block.matches(".footnotes-sep")) sections.push({ blocks: [] });
    else if (open.length > 0)
      sections.push({ heading: withoutIds(heading.cloneNode(true) as HTMLElement), blocks: [] });
  }
  return sections;
}

/** Only one slide is on show at a time, so every slide's heading is of the same rank. */
function asTitle(heading: HTMLElement, isRepeat: boolean): HTMLElement {
  const title = element("h2", { id: heading.id || undefined }, ...heading.cloneNode(true).childNodes);
  return isRepeat ? withoutIds(title) : title;
}
