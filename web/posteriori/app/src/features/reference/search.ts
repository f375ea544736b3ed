import { find } from "../../platform/dom";

function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function matches(entry: Element, words: string[]): boolean {
  const own = [...entry.querySelectorAll(":scope > :is(.entry-head, p:not(.inherits))")];
  const text = plain([entry.id, ...own.map((part) => part.textContent)].join(" "));
  return words.every((word) => text.includes(word));
}

/** "Beta.interval" and "beta interval" ask for a method of `entry`, when Beta takes its methods from there. */
function throughHeirs(entry: Element, words: string[]): string[] {
  const links = [...document.querySelectorAll(`.inherits a[href="#${entry.id}"]`)];
  const heirs = links.map((link) => plain(link.closest(".entry")?.id ?? ""));
  return words.map((word) => {
    const [owner = ""] = word.split(".");
    const namesMore = words.length > 1 || word.length > owner.length + 1;
    return heirs.includes(owner) && namesMore ? plain(entry.id) + word.slice(owner.length) : word;
  });
}

/** Leaves on show the entries that have every word of `query`, whatever its letter case and accents. */
export function search(query: string): void {
  const typed = plain(query)
    .replace(/\(.*?\)|\($/g, "")
    .split(/\s+/)
    .filter(Boolean);
  for (const section of document.querySelectorAll<HTMLElement>(".reference > section")) {
    const entries = [...section.querySelectorAll<HTMLDetailsElement>(":scope > .entry")];
    for (const entry of entries) {
      const words = throughHeirs(entry, typed);
      const isWanted = (member: Element) => matches(member, typed) || matches(member, words);
      const members = [...entry.querySelectorAll<HTMLElement>(".entry")];
      const isNamed = typed.every((word) => plain(entry.id).includes(word));
      // A class that was not asked for by name opens to show just the members that match.
      const isContext = !isNamed && members.some(isWanted);
      for (const member of members) member.hidden = isContext && !isWanted(member);
      if (isContext !== entry.matches(".context")) entry.open = isContext;
      entry.classList.toggle("context", isContext);
      entry.hidden = !isContext && !matches(entry, typed);
    }
    section.hidden = entries.every((entry) => entry.hidden);
  }
  find(".reference .contents").hidden = typed.length > 0;
  find("#nothing-found").hidden = document.querySelector(".reference > section:not([hidden])") !== null;
}
