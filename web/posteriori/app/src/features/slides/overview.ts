/** Every slide in small, to pick one from. The site's menu and settings show above it. */

import { button } from "../../platform/dom";
import type { Deck } from "./deck";

export class Overview {
  private picks: HTMLButtonElement[] = [];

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
      root.inert = true;
      return frame.appendChild(pick);
    });
    deck.spread("overview");
    this.scale();
    this.onToggle(true);
    this.picks[deck.at]?.focus();
    this.picks[deck.at]?.scrollIntoView({ block: "center" });
  }

  private close(): void {
    for (const pick of this.picks.splice(0)) pick.remove();
    for (const { root } of this.deck.slides) root.inert = false;
    this.deck.draw();
    this.onToggle(false);
    this.deck.slide.root.focus();
  }

  private scale(): void {
    const { frame, root } = this.deck.slide;
    this.deck.root.style.setProperty("--thumbnail", String(frame.clientWidth / root.offsetWidth));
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
