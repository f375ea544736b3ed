/** Says so where the browser may erase saved work by itself. */
import { isFramed, isInApp, isWebKit } from "../../platform/browser";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { recall, remember } from "../../platform/preferences";
import { askToPersist } from "../../platform/store";

const DISMISSED = "erasure-warning";
/** A little under Safari's seven days, so that a weekly visit hears it again. */
const QUIET_MS = 6 * 24 * 3600 * 1000;

/** Ends the name of a message. Persistent storage does not save a frame's or an app's. */
export async function erasureRisk(): Promise<"app" | "frame" | "safari" | "space" | undefined> {
  if (isInApp) return "app";
  if (isFramed) return "frame";
  if (await navigator.storage?.persisted?.().catch(() => false)) return undefined;
  return isWebKit ? "safari" : "space";
}

/** A full disk is too rare to interrupt anybody for: "My work" mentions it. */
export async function warnOfErasure(offerCopy: () => void): Promise<void> {
  await askToPersist();
  const risk = await erasureRisk();
  if (!risk || risk === "space" || Date.now() - Number(recall(DISMISSED)) < QUIET_MS) return;
  const dismiss = () => {
    remember(DISMISSED, String(Date.now()));
    banner.remove();
    document.documentElement.classList.remove("banner-below");
  };
  const banner = element(
    "div",
    { class: "may-erase", role: "status", "data-testid": "may-erase" },
    element("span", {}, say(`work.may_erase_${risk}`)),
    risk !== "app" && button(say("work.keep_copy"), offerCopy),
    button(say("work.understood"), dismiss, { class: "quiet" }),
  );
  document.body.append(banner);
  document.documentElement.classList.add("banner-below");
}
