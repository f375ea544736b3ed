export function startLanguageSwitch(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) {
    link.addEventListener("click", () => {
      link.hash = location.hash;
      try {
        localStorage.setItem("posteriori:language", link.hreflang);
      } catch {
        // The choice then lasts for this visit only.
      }
    });
  }
}
