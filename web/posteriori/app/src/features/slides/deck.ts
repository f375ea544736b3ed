import { say } from "../../platform/messages";
import { keepFitted } from "./fitting";
import type { Slide } from "./slide";
import { findSpot, spotOf } from "./spots";

/** On anything smaller, text keeps its usual size and a slide scrolls. */
const STAGE = matchMedia("(min-width: 736px) and (min-height: 496px)");

/** One slide as a page that scrolls, or filling a stage; or all of them at once. */
type View = "page" | "stage" | "overview" | "paper";

/** The slides, and which of them is on show. Fires "move". */
export class Deck extends EventTarget {
  at = 0;
  view: View = "page";
  private stopFitting = () => {};

  constructor(
    readonly root: HTMLElement,
    readonly slides: Slide[],
  ) {
    super();
    for (const [at, slide] of slides.entries()) {
      slide.root.setAttribute("aria-label", say("slides.position", { number: at + 1, count: slides.length }));
      slide.stepsTaken = 0;
      slide.root.addEventListener("beforematch", () => at === this.at || this.go(at, Infinity));
      slide.root.addEventListener("toggle", () => at === this.at && this.announce(), { capture: true });
    }
    root.append(...slides.map(({ frame }) => frame));
    STAGE.addEventListener("change", () => this.isSpread || this.show());
    addEventListener("hashchange", ({ newURL }) => this.follow(newURL));
    this.follow(location.href);
  }

  get slide(): Slide {
    return this.slides[this.at] as Slide;
  }

  get spot(): string {
    return spotOf(this.slides, this.at);
  }

  /** What a press of the clicker does. */
  advance(isForward: boolean): void {
    const { slide } = this;
    const at = this.at + (isForward ? 1 : -1);
    if (!isForward && slide.scroll(false)) return;
    if (slide.step(isForward)) {
      this.show();
      this.announce();
    } else if (!slide.scroll(isForward) && this.slides[at]) this.go(at, isForward ? 0 : Infinity);
  }

  go(at: number, steps = 0): void {
    const hadFocus = this.slide.frame.contains(document.activeElement);
    this.at = at;
    this.slide.stepsTaken = steps;
    this.show();
    this.slide.room.scrollTop = 0;
    scrollTo(0, 0);
    if (hadFocus) this.slide.root.focus({ preventScroll: true });
    this.announce();
  }

  show(view: View = STAGE.matches ? "stage" : "page"): void {
    this.stopFitting();
    this.view = view;
    if (document.documentElement.dataset.slides !== view) document.documentElement.dataset.slides = view;
    this.root.classList.toggle("staged", view !== "page");
    this.root.classList.toggle("spread", this.isSpread);
    for (const slide of this.slides) slide.frame.hidden = slide !== this.slide && !this.isSpread;
    // So that the next slide's pictures are there when it comes.
    for (const image of this.slides[this.at + 1]?.body.querySelectorAll("img") ?? []) image.loading = "eager";
    if (view === "stage") this.stopFitting = keepFitted(this.slide);
  }

  private get isSpread(): boolean {
    return this.view === "overview" || this.view === "paper";
  }

  private follow(address: string): void {
    const { at = this.at, steps = this.slide.stepsTaken } = findSpot(this.slides, new URL(address).hash) ?? {};
    this.go(at, steps);
  }

  private announce(): void {
    this.dispatchEvent(new Event("move"));
    try {
      history.replaceState(null, "", this.spot === "#" ? location.pathname + location.search : this.spot);
    } catch {
      // Safari refuses more than a hundred in ten seconds, which a key held down can ask for.
    }
  }
}
