import type { Deck } from "./deck";

/** One slide to a page, with every step taken. entries/site.ts unfolds the callouts. */
export function startPrinting(deck: Deck): void {
  addEventListener("beforeprint", () => {
    for (const image of deck.root.querySelectorAll("img")) image.loading = "eager";
    deck.spread("paper");
  });
  addEventListener("afterprint", () => deck.draw());
}
