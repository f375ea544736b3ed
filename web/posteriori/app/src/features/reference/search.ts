import { find } from "../../platform/dom";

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
      const members = [...entry.querySelectorAll<HTMLElement>(".entry")];
      const isNamed = words.every((word) => plain(entry.id).includes(word));
      // A class that was not asked for by name opens to show just the members that match.
      const isContext = !isNamed && members.some((member) => matches(member, words));
      for (const member of members) member.hidden = isContext && !matches(member, words);
      if (isContext !== entry.matches(".context")) entry.open = isContext;
      entry.classList.toggle("context", isContext);
      entry.hidden = !isContext && !matches(entry, words);
    }
    section.hidden = entries.every((entry) => entry.hidden);
  }
  find(".reference .contents").hidden = words.length > 0;
  find("#nothing-found").hidden = document.querySelector(".reference > section:not([hidden])") !== null;
}
