import { savesData } from "../../platform/site";
import { python } from "../../runtime/python";

const QUIET_MS = 2500;

/** Stores the lessons and numpy once the page has been quiet for a while. Never under Save-Data, or in a frame. */
export function storeWhenQuiet(): void {
  if (savesData() || window.top !== window) return;
  let timer: ReturnType<typeof setTimeout>;
  const wait = () => {
    clearTimeout(timer);
    if (python.state === "starting" || python.state === "busy") return;
    timer = setTimeout(() => {
      python.removeEventListener("change", wait);
      // Offline, or without storage, there is nothing to do and nobody to tell. Settings shows how things stand.
      import("./storing").then(({ storeSite }) => storeSite()).catch(() => {});
    }, QUIET_MS);
  };
  python.addEventListener("change", wait);
  addEventListener("load", wait);
  if (document.readyState === "complete") wait();
}
