/** What a slide reveals bit by bit: what follows a pause, incremental lists, fragments, and folded callouts. */

export interface Step {
  isTaken(): boolean;
  set(isTaken: boolean): void;
}

const STEPS = ".pause, .fragment, .incremental li, details.callout:not([open])";

/** In the order written, but fragments with an index come first, and those with the same one come together. */
export function stepsIn(slide: HTMLElement): Step[] {
  const marks = [...slide.querySelectorAll<HTMLElement>(STEPS)].filter(isStep);
  const indexOf = ({ dataset }: HTMLElement) => Number.parseInt(dataset.fragmentIndex ?? "", 10);
  const indices = [...new Set(marks.map(indexOf).filter(Number.isFinite))].sort((one, other) => one - other);
  return [
    ...indices.map((index) => revealing(marks.filter((mark) => indexOf(mark) === index))),
    ...marks.filter((mark) => Number.isNaN(indexOf(mark))).map(stepOf),
  ];
}

function isStep(mark: HTMLElement): boolean {
  if (mark.closest(".exercise, .cell, .footnotes, .references")) return false;
  if (mark.matches(".pause")) return mark.nextElementSibling?.matches(":not(.pause)") === true;
  return !mark.matches("li") || mark.closest(".incremental, .nonincremental")?.matches(".nonincremental") === false;
}

function stepOf(mark: HTMLElement): Step {
  if (mark instanceof HTMLDetailsElement) {
    return { isTaken: () => mark.open, set: (isTaken) => mark.toggleAttribute("open", isTaken) };
  }
  if (!mark.matches(".pause")) return revealing([mark]);
  const following = [];
  for (let next = mark.nextElementSibling; next && !next.matches(".pause"); next = next.nextElementSibling) {
    following.push(next);
  }
  return revealing(following, "paused");
}

/** A pause has a class of its own, since what follows it may also be a fragment. */
function revealing(parts: Element[], name = "pending"): Step {
  return {
    isTaken: () => !parts[0]?.classList.contains(name),
    set(isTaken) {
      for (const part of parts) part.classList.toggle(name, !isTaken);
    },
  };
}
