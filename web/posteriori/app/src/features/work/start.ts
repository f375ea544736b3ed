/** On every page: the way to the student's saved work, and a warning when it is not being saved. */

import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { canSave, hasUnsavedWork, storeEvents } from "../../platform/store";
import { onDemand } from "../../widgets/dialog/dialog";
import { warnOfErasure } from "./erasure";
import { guardLeaving } from "./leaving";

export function startWork(): void {
  const open = () => onDemand(async () => (await import("./work-dialog")).showWork());
  find(".work-button").addEventListener("click", open);

  const banner = element("div", { class: "not-saving", role: "alert", "data-testid": "not-saving" });
  const update = () => {
    if (!hasUnsavedWork() && canSave()) banner.remove();
    else if (!banner.isConnected) find("main").prepend(banner);
    document.documentElement.classList.toggle("banner-above", banner.isConnected);
    guardLeaving(hasUnsavedWork());
  };
  const download = () => onDemand(async () => (await import("./archive")).downloadWork());
  banner.append(element("span", {}, say("work.not_saving")), button(say("work.export"), download));
  storeEvents.addEventListener("change", update);
  storeEvents.addEventListener("saving", () => warnOfErasure(open));
  update();
}
