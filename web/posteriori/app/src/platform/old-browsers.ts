/** Runs before the first paint, in any browser, so it keeps to the oldest APIs. */

/** Safari has had all of these since 16.4, Chrome since 111 and Firefox since 121. */
export function isTooOld(): boolean {
  return !(
    "WebAssembly" in window &&
    "DecompressionStream" in window &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))")
  );
}

/** Opens and closes `popover` elements, which need Safari 17 or Chrome 114. Their looks are in 0-old-browsers.css. */
export function standInForPopovers(): void {
  if ("popover" in HTMLElement.prototype) return;
  document.documentElement.dataset.noPopovers = "";
  let open: { panel: HTMLElement; button: HTMLElement } | undefined;

  function show(next: typeof open): void {
    for (const each of [open, next]) {
      each?.panel.classList.toggle("is-open", each === next);
      each?.button.setAttribute("aria-expanded", String(each === next));
      each?.panel.dispatchEvent(new Event("toggle"));
    }
    open = next;
  }

  // On the root, not the document, which iOS gives no click from plain text.
  document.documentElement.addEventListener("click", (event) => {
    const target = event.target as Element;
    const button = target.closest<HTMLElement>("[popovertarget]");
    const panel = document.getElementById(button?.getAttribute("popovertarget") ?? "");
    if (button && panel) {
      event.preventDefault();
      show(panel === open?.panel ? undefined : { panel, button });
      panel.tabIndex = -1;
      panel.focus();
    } else if (!open?.panel.contains(target)) show(undefined);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    open?.button.focus();
    show(undefined);
  });
}
