/** Keys, a clicker and swipes. None is taken from something on the slide that has a use for it. */

import type { Deck } from "./deck";

export type Shortcuts = Record<string, () => void>;

const TYPING = ".editor, textarea, input:not([type='range'], [type='radio'], [type='checkbox'])";
const TAKES_ARROWS = "input, select, video, audio, [role='tab'], [role='slider'], [role='application']";
const TAKES_SPACE = `${TAKES_ARROWS}, button, summary`;
const SHORTEST_SWIPE = 50;

export function listenForKeys(deck: Deck, shortcuts: Shortcuts): void {
  const [next, previous] = [() => deck.advance(true), () => deck.advance(false)];

  function actionFor({ key, shiftKey }: KeyboardEvent, target: Element): (() => void) | undefined {
    // Whoever holds only a clicker must be able to put the QR code away.
    const qrCode = target.closest<HTMLDialogElement>("dialog.link-dialog");
    if (qrCode && ["q", "Q", "PageDown", "PageUp"].includes(key)) return () => qrCode.close();
    if (target.closest(`${TYPING}, dialog, .masthead`)) return undefined;
    if (deck.view === "overview") return key === "Escape" ? shortcuts.o : shortcuts[key.toLowerCase()];
    // These two are what a clicker sends, so a slider never gets them.
    if (key === "PageDown" || key === "PageUp") return key === "PageDown" ? next : previous;
    if (key === " ") return target.closest(TAKES_SPACE) ? undefined : shiftKey ? previous : next;
    if (key.length === 1) return target.closest("select") ? undefined : shortcuts[key.toLowerCase()];
    if (shiftKey || target.closest(TAKES_ARROWS) || scrollsSideways(target)) return undefined;
    const vertical: Shortcuts = deck.view === "stage" ? { ArrowDown: next, ArrowUp: previous } : {};
    const ends = { Home: () => deck.go(0), End: () => deck.go(deck.slides.length - 1, Infinity) };
    const actions: Shortcuts = { ArrowRight: next, ArrowLeft: previous, ...vertical, ...ends };
    return actions[key];
  }

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionFor(event, event.target instanceof Element ? event.target : document.body);
    if (action) event.preventDefault();
    action?.();
  });
}

export function listenForSwipes(deck: Deck): void {
  let start: Touch | undefined;
  deck.root.addEventListener(
    "touchstart",
    ({ touches, target }) => {
      const isZoomed = (visualViewport?.scale ?? 1) > 1.05;
      start = touches.length === 1 && !isZoomed && !takesDrags(target as Element) ? touches[0] : undefined;
    },
    { passive: true },
  );
  deck.root.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start || !end || deck.view === "overview" || getSelection()?.isCollapsed === false) return;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.abs(across) > Math.max(SHORTEST_SWIPE, 2 * Math.abs(down))) deck.advance(across < 0);
  });
}

function takesDrags(target: Element | null): boolean {
  if (!target || target.matches(".slide")) return false;
  const isDragged = target.matches(".editor, input, textarea") || getComputedStyle(target).touchAction === "none";
  return isDragged || scrollsSideways(target) || takesDrags(target.parentElement);
}

function scrollsSideways(target: Element): boolean {
  return target.scrollWidth > target.clientWidth + 1 && getComputedStyle(target).overflowX === "auto";
}
