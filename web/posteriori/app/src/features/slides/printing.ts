import type { Deck } from "./deck";
import { fitWhole } from "./fitting";

/** One slide to a page, with every step taken. entries/site.ts unfolds the callouts. */
export function startPrinting(deck: Deck): void {
  addEventListener("beforeprint", () => {
    for (const image of deck.root.querySelectorAll("img")) image.loading = "eager";
    deck.show("paper");
    for (const slide of deck.slides) fitWhole(slide);
  });
  addEventListener("afterprint", () => deck.show());
}
