import { remember } from "../../platform/preferences";

export function startLanguageSwitch(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) {
    link.addEventListener("click", () => {
      link.search = location.search;
      link.hash = location.hash;
      remember("language", link.hreflang);
    });
  }
}
