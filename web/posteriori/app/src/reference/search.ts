import { find } from "../page/dom";

function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function matches(entry: Element, words: string[]): boolean {
  const own = [...entry.querySelectorAll(":scope > :is(.entry-head, p:not(.inherits))")];
  const text = plain([entry.id, ...own.map((part) => part.textContent)].join(" "));
  return words.every((word) => text.includes(word));
}

/** Leaves on show the entries that have every word of `query`, whatever its letter case and accents. */
export function search(query: string): void {
  const words = plain(query).split(/\s+/).filter(Boolean);
  for (const section of document.querySelectorAll<HTMLElement>(".reference > section")) {
    const entries = [...section.querySelectorAll<HTMLDetailsElement>(":scope > .entry")];
    for (const entry of entries) {
      const isMatch = matches(entry, words);
      const members = [...entry.querySelectorAll<HTMLElement>(".entry")];
      for (const member of members) member.hidden = !isMatch && !matches(member, words);
      // A class that is there only for one of its members opens to show just that.
      const isContext = !isMatch && members.some((member) => !member.hidden);
      if (isContext !== entry.matches(".context")) entry.open = isContext;
      entry.classList.toggle("context", isContext);
      entry.hidden = !isMatch && !isContext;
    }
    section.hidden = entries.every((entry) => entry.hidden);
  }
  find(".reference .contents").hidden = words.length > 0;
  find("#nothing-found").hidden = document.querySelector(".reference > section:not([hidden])") !== null;
}
