import { element } from "../../platform/dom";
import { type Step, stepsIn } from "./steps";

/** One screen. Its heading keeps its size, and its body is fitted to the room below. */
export class Slide {
  readonly frame: HTMLElement;
  readonly root: HTMLElement;
  readonly room: HTMLElement;
  readonly body: HTMLElement;
  readonly steps: Step[];
  /** The id of its heading, cell or exercise, which is the same in either language. */
  readonly anchor: string;

  constructor(heading: HTMLElement | undefined, blocks: Element[], classes: string[]) {
    this.body = element("div", { class: "slide-body prose" }, ...blocks);
    this.room = element("div", { class: "slide-room" }, this.body);
    const attributes = { class: ["slide", ...classes].join(" "), "data-testid": "slide", role: "group", tabindex: -1 };
    this.root = element("section", attributes, heading, this.room);
    this.frame = element("div", { class: "slide-frame", hidden: true }, this.root);
    if (heading) heading.hidden = heading.textContent.trim() === "";
    for (const cell of this.body.querySelectorAll<HTMLElement>(".cell")) {
      const lines = cell.querySelector(".editor")?.textContent.split("\n") ?? [];
      // For the width of its editor, which must not change as one types.
      cell.style.setProperty("--letters", String(Math.max(0, ...lines.map(({ length }) => length))));
    }
    this.steps = stepsIn(this.root);
    this.anchor = heading?.id || (this.body.querySelector(".exercise, .cell")?.id ?? "");
  }

  get stepsTaken(): number {
    return this.steps.filter(({ isTaken }) => isTaken()).length;
  }

  set stepsTaken(count: number) {
    for (const [at, step] of this.steps.entries()) step.set(at < count);
  }

  /** Takes the next step, or takes the last one back. False if there is none. */
  step(isForward: boolean): boolean {
    const steps = this.steps.filter(({ isTaken }) => isTaken() !== isForward);
    steps.at(isForward ? 0 : -1)?.set(isForward);
    return steps.length > 0;
  }

  /** Output too long to be fitted scrolls, and whoever has only a clicker must still see all of it. */
  scroll(isForward: boolean): boolean {
    const { room } = this;
    const before = room.scrollTop;
    if (room.hasAttribute("tabindex")) room.scrollBy(0, (isForward ? 0.8 : -0.8) * room.clientHeight);
    return Math.abs(room.scrollTop - before) > 2;
  }
}
