/** The buttons under the slides, and what they do. */

import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { onDemand } from "../../widgets/dialog/dialog";
import type { Deck } from "./deck";
import type { Shortcuts } from "./gestures";
import { lessonUrl } from "./lesson-page";
import { Overview } from "./overview";

/** Returns the letter keys that do the same as its buttons. */
export function startBar(deck: Deck): Shortcuts {
  const bar = find(".deck-bar");
  const part = (name: string) => find(`[data-action="${name}"]`, bar);
  const overview = new Overview(deck, (isOpen) => part("overview").setAttribute("aria-pressed", String(isOpen)));
  const actions = {
    previous: () => deck.advance(false),
    next: () => deck.advance(true),
    overview: () => overview.toggle(),
    share: () => onDemand(() => share(deck)),
    fullscreen: toggleFullScreen,
  };
  for (const [name, action] of Object.entries(actions)) part(name).addEventListener("click", action);
  // An iPhone has no full screen for pages.
  part("fullscreen").hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    part("fullscreen").setAttribute("aria-pressed", String(document.fullscreenElement !== null));
  });

  let shown = -1;
  function drawPosition(): void {
    const { at, slide, slides } = deck;
    const [number, count] = [at + 1, slides.length];
    part("lesson").setAttribute("href", lessonUrl + deck.spot.replace(/\/.*|^#$/, ""));
    if (at === shown) return;
    shown = at;
    bar.style.setProperty("--progress", String(number / count));
    find(".deck-name").hidden = at === 0; // The title slide has the lesson's own h1.
    find(".deck-position", bar).replaceChildren(
      element("span", { "aria-hidden": "true" }, `${number} / ${count}`),
      element("span", { class: "visually-hidden" }, `${slide.root.getAttribute("aria-label")}. `),
      element("span", { class: "visually-hidden" }, slide.root.querySelector("h2")?.textContent),
    );
  }
  deck.addEventListener("move", drawPosition);
  drawPosition();
  bar.hidden = false;
  return { o: actions.overview, q: actions.share, f: actions.fullscreen };
}

async function share(deck: Deck): Promise<void> {
  const { showLink } = await import("../../widgets/share/link-dialog");
  const url = new URL(deck.spot, location.href).href;
  showLink(say("slides.share"), url, say("slides.share_note"));
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}
