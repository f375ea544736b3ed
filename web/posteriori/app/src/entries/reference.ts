/** The reference. An example costs nothing until its entry is opened. */

import { search } from "../features/reference/search";
import { find } from "../platform/dom";
import { warmUp } from "../runtime/warm-up";
import { Cell } from "../widgets/cell/cell";

const woken = new Set<HTMLElement>();

async function wake(root: HTMLElement): Promise<void> {
  const isFirst = woken.add(root).size === 1;
  const cell = new Cell(root);
  await cell.loadEditor();
  if (isFirst) warmUp();
}

function openLinkedEntry(): void {
  const entry = document.getElementById(location.hash.slice(1));
  if (!entry) return;
  if (box.value) {
    box.value = "";
    search("");
  }
  for (let at = entry.closest("details"); at; at = at.parentElement?.closest("details") ?? null) at.open = true;
  entry.scrollIntoView();
}

const box = find<HTMLInputElement>("search input");
box.addEventListener("input", () => search(box.value));
addEventListener("hashchange", openLinkedEntry);

for (const entry of document.querySelectorAll<HTMLDetailsElement>("details.entry")) {
  const example = entry.querySelector<HTMLElement>(":scope > .cell");
  const wakeIfShown = () => {
    if (example && entry.open && !entry.matches(".context") && !woken.has(example)) void wake(example);
  };
  entry.addEventListener("toggle", wakeIfShown);
  box.addEventListener("input", wakeIfShown);
  addEventListener("hashchange", wakeIfShown);
  wakeIfShown();
}
openLinkedEntry();
