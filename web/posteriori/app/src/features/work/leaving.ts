/** Leaving the page with work that is not saved, or that another tab has cleared. */
import { storagePrefix } from "../../platform/site";

/** Clearing reloads the other tabs, whose editors and Python still hold the work. */
export const cleared = new BroadcastChannel(`${storagePrefix}cleared`);

let isDownloaded = false;

cleared.onmessage = () => {
  isDownloaded = true;
  location.reload();
};

export function markDownloaded(): void {
  isDownloaded = true;
}

export function guardLeaving(hasUnsavedWork: boolean): void {
  isDownloaded = false;
  // Only while needed: some browsers will not keep a page that has this listener for the Back button.
  (hasUnsavedWork ? addEventListener : removeEventListener)("beforeunload", askBeforeLeaving);
}

function askBeforeLeaving(event: Event): void {
  if (!isDownloaded) event.preventDefault();
}
