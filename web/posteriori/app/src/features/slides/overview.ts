/** Every slide in small, to pick one from. The site's menu and settings show above it. */

import { button } from "../../platform/dom";
import type { Deck } from "./deck";
import { fitWhole } from "./fitting";

/** In rem, as in slides.css. */
const SLIDE_WIDTH = 55;

export class Overview {
  private picks: HTMLButtonElement[] = [];
  /** Each slide is laid out only as it comes into view. */
  private readonly watcher = new IntersectionObserver((entries) => {
    const seen = entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target);
    for (const slide of this.deck.slides.filter(({ frame, root }) => root.hidden && seen.includes(frame))) {
      slide.root.hidden = false;
      fitWhole(slide);
    }
  });

  constructor(
    private readonly deck: Deck,
    private readonly onToggle: (isOpen: boolean) => void,
  ) {
    addEventListener("resize", () => this.isOpen && this.scale());
    addEventListener("hashchange", () => this.isOpen && this.close());
    // Paper has left the deck on one slide.
    addEventListener("afterprint", () => this.isOpen && this.close());
  }

  get isOpen(): boolean {
    return this.picks.length > 0;
  }

  toggle(): void {
    if (this.isOpen) this.close();
    else this.open();
  }

  private open(): void {
    const { deck } = this;
    this.picks = deck.slides.map(({ root, frame }, at) => {
      const name = [root.getAttribute("aria-label"), root.querySelector("h1, h2")?.textContent].filter(Boolean);
      const choose = () => {
        deck.go(at);
        this.close();
      };
      const current = at === deck.at && "true";
      const pick = button(String(at + 1), choose, { "aria-label": name.join(": "), "aria-current": current });
      pick.addEventListener("keydown", (event) => this.moveFocus(event, at));
      root.inert = root.hidden = true;
      return frame.appendChild(pick);
    });
    deck.show("overview");
    for (const { frame } of deck.slides) this.watcher.observe(frame);
    this.scale();
    this.onToggle(true);
    this.picks[deck.at]?.focus();
    this.picks[deck.at]?.scrollIntoView({ block: "center" });
  }

  private close(): void {
    for (const pick of this.picks.splice(0)) pick.remove();
    for (const { root } of this.deck.slides) root.inert = root.hidden = false;
    this.watcher.disconnect();
    this.deck.show();
    this.onToggle(false);
    this.deck.slide.root.focus();
  }

  private scale(): void {
    const { root, slide } = this.deck;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    root.style.setProperty("--thumbnail", String(slide.frame.clientWidth / (SLIDE_WIDTH * rem)));
  }

  private moveFocus(event: KeyboardEvent, from: number): void {
    const columns = getComputedStyle(this.deck.root).gridTemplateColumns.split(" ").length;
    const moves = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, ArrowDown: columns, ArrowUp: -columns };
    const move = (moves as Record<string, number>)[event.key];
    if (move === undefined || event.altKey) return;
    event.preventDefault();
    this.picks[from + move]?.focus();
  }
}
