/** On every page. */
import { storeWhenQuiet } from "../features/offline/start";
import { startLanguageSwitch } from "../features/settings/language-switch";
import { startSettings } from "../features/settings/settings";
import { startWork } from "../features/work/start";

startLanguageSwitch();
startSettings();
startWork();
storeWhenQuiet();

// Paper cannot unfold a derivation.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll<HTMLDetailsElement>("details.callout:not([open])")];
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.map((details) => details.removeAttribute("open")), { once: true });
});
