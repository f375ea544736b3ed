/** A plain script that runs before the first paint, in old browsers too. */
import { isTooOld, standInForPopovers } from "../platform/old-browsers";

const { dataset } = document.documentElement;
if (isTooOld()) dataset.tooOld = "";
standInForPopovers();

// settings/settings.ts writes these.
try {
  dataset.theme = localStorage.getItem("posteriori:theme") ?? "automatic";
  if (sessionStorage.getItem("posteriori:projector") === "true") dataset.projector = "";
} catch {
  // Without storage, the defaults hold.
}
