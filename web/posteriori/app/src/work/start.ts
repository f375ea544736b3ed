/** On every page: the way to the student's saved work, and a warning when it is not being saved. */
import { onDemand } from "../page/dialog";
import { button, element, find } from "../page/dom";
import { say } from "../page/messages";
import { storagePrefix } from "../page/site";
import { canSave, hasUnsavedWork, storeEvents } from "../page/store";

/** Clearing reloads the other tabs, whose editors and Python still hold the work. */
export const cleared = new BroadcastChannel(`${storagePrefix}cleared`);

let isDownloaded = false;

export function startWork(): void {
  const open = () => onDemand(async () => (await import("./work-dialog")).showWork());
  find(".work-button").addEventListener("click", open);
  cleared.onmessage = () => {
    isDownloaded = true;
    location.reload();
  };

  const banner = element("div", { class: "not-saving", role: "alert", "data-testid": "not-saving" });
  const update = () => {
    isDownloaded = false;
    if (!hasUnsavedWork() && canSave()) banner.remove();
    else if (!banner.isConnected) find("main").prepend(banner);
    // Only while needed: some browsers will not keep a page that has this listener for the Back button.
    (hasUnsavedWork() ? addEventListener : removeEventListener)("beforeunload", askBeforeLeaving);
  };
  const download = () => onDemand(async () => (await import("./archive")).downloadWork());
  banner.append(element("span", {}, say("work.not_saving")), button(say("work.export"), download));
  storeEvents.addEventListener("change", update);
  update();
}

export function markDownloaded(): void {
  isDownloaded = true;
}

function askBeforeLeaving(event: Event): void {
  if (!isDownloaded) event.preventDefault();
}
