import { find } from "../../platform/dom";
import { remember } from "../../platform/preferences";

const page = document.documentElement;

export function startSettings(): void {
  const panel = document.querySelector<HTMLElement>("#settings");
  if (!panel) return;
  for (const option of panel.querySelectorAll<HTMLInputElement>("[name='theme']")) {
    option.checked = option.value === (page.dataset.theme ?? "automatic");
    option.addEventListener("change", () => {
      page.dataset.theme = option.value;
      remember("theme", option.value);
    });
  }

  const projector = find<HTMLInputElement>("[name='projector']", panel);
  projector.checked = page.hasAttribute("data-projector");
  projector.addEventListener("change", () => {
    page.toggleAttribute("data-projector", projector.checked);
    // For this tab only, so the next user of a classroom computer does not inherit it.
    remember("projector", String(projector.checked), "sessionStorage");
    for (const cell of document.querySelectorAll<HTMLElement>(".cell:not([data-state='running'])")) {
      cell.dataset.state = "idle";
    }
    document.dispatchEvent(new Event("projector"));
  });

  panel.addEventListener("toggle", () => {
    import("../offline/panel").then(({ showOfflineState }) => showOfflineState()).catch(() => {});
  });
}
