import { savesData, site } from "../page/site";
import { storeInBackground } from "./downloads";
import { python } from "./python";

const CORE_PACK = /^(python|numpy|charset-normalizer)\./;
const QUIET_MS = 1500;

/**
 * Starts Python before it is asked for, and once it has been idle a while stores the rest of the standard library
 * and numpy. Under Save-Data, only a page whose whole point is Python does the first, and none does the second.
 */
export function warmUp({ needed = false } = {}): void {
  if (needed || !savesData()) python.start();
  if (savesData()) return;
  let timer: ReturnType<typeof setTimeout>;
  python.addEventListener("change", function whenIdle() {
    clearTimeout(timer);
    if (python.state !== "idle") return;
    timer = setTimeout(() => {
      python.removeEventListener("change", whenIdle);
      storeInBackground(Object.keys(site.packs).filter((name) => CORE_PACK.test(name))).catch(() => {});
    }, QUIET_MS);
  });
}
