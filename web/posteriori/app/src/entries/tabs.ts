/** A lesson's tabsets. Without this script, and on paper, their tabs show one below another. */

import { element, find } from "../platform/dom";

function makeTabs(tabset: Element, number: number): void {
  const tabs = [...tabset.querySelectorAll<HTMLElement>(":scope > .tab")].map((panel, at) => {
    const id = `tab-${number}-${at}`;
    const button = element("button", { type: "button", role: "tab", id, "aria-controls": panel.id });
    button.append(...find(".block-title", panel).cloneNode(true).childNodes);
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", id);
    return { panel, button };
  });

  function show(chosen: number): void {
    for (const [at, { panel, button }] of tabs.entries()) {
      panel.classList.toggle("closed", at !== chosen);
      button.setAttribute("aria-selected", String(at === chosen));
      button.tabIndex = at === chosen ? 0 : -1;
    }
  }

  /** A link may lead to something inside a closed tab. */
  function showTarget(): void {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const at = tabs.findIndex(({ panel }) => panel.contains(target));
    if (at < 0) return;
    show(at);
    target?.scrollIntoView();
  }

  for (const [at, { button }] of tabs.entries()) {
    button.addEventListener("click", () => show(at));
    button.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      tabs.at(next)?.button.click();
      tabs.at(next)?.button.focus();
    });
  }
  tabs[0]?.panel.before(element("div", { role: "tablist" }, ...tabs.map(({ button }) => button)));
  show(0);
  addEventListener("hashchange", showTarget);
  showTarget();
}

document.querySelectorAll(".tabset").forEach(makeTabs);
