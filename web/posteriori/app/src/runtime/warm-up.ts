import { savesData } from "../platform/site";
import { python } from "./python";

/** Starts Python before it is asked for. Under Save-Data, only a page whose whole point is Python does. */
export function warmUp({ needed = false } = {}): void {
  if (needed || !savesData()) python.start();
}
