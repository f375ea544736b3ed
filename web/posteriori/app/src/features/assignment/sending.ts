/** The three ways for a hand-in to leave the page: a download, the phone's share sheet, or text to paste. */
import { normalisedNumber } from "../../model/assignment/assignment";
import { type HandIn, LARGEST_HAND_IN, writeHandIn } from "../../model/assignment/hand-in";
import { handInAsText } from "../../model/assignment/hand-in-text";
import { isInApp } from "../../platform/browser";
import { button, download, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions } from "../../widgets/dialog/dialog";
import { fileName } from "./wording";

/** `exercises` is where the "work" of the sheet bubbles to. */
export function sendingPanel(current: () => HandIn, exercises: HTMLElement): HTMLElement {
  const status = element("p", { id: "downloaded", role: "status" });
  const text = element("textarea", {
    readonly: true,
    rows: 4,
    hidden: true,
    "aria-label": say("assignment.text_label"),
  });
  text.addEventListener("focus", () => text.select());
  exercises.addEventListener("work", () => {
    text.hidden = true;
    if (status.textContent) status.textContent = say("assignment.download_again");
  });

  /** `send` gives the message that tells how it went. */
  function way(label: string, send: (handIn: HandIn) => Promise<string> | string, attributes = {}): HTMLElement {
    const act = async () => {
      const handIn = current();
      const fits = fileOf(handIn, "json").size <= LARGEST_HAND_IN;
      status.textContent = fits ? await send(handIn) : say("assignment.too_long");
    };
    return button(say(`assignment.${label}`), act, attributes);
  }

  async function copy(handIn: HandIn): Promise<string> {
    text.value = await handInAsText(handIn);
    text.hidden = false;
    text.focus();
    try {
      await navigator.clipboard.writeText(text.value);
      return say("assignment.text_copied");
    } catch {
      return say("assignment.text_by_hand");
    }
  }

  const canShare = navigator.canShare?.({ files: [fileOf(current(), "txt")] }) === true;
  const ways = [
    way("download", save, { id: "download", class: !isInApp && "primary" }),
    canShare && way("share", share),
    way("as_text", copy, { class: isInApp && "primary" }),
  ];
  return element(
    "div",
    { class: "sending" },
    element("p", {}, say("assignment.how_to_hand_in")),
    isInApp && element("p", { class: "alert" }, say("assignment.in_app")),
    actions(...(isInApp ? ways.reverse() : ways)),
    text,
    status,
  );
}

function save(handIn: HandIn): string {
  const file = fileOf(handIn, "json");
  download(file.name, file, file.type);
  return isInApp ? say("assignment.in_app") : say("assignment.downloaded", { name: file.name });
}

/** As .txt, since Chrome refuses to share a .json. */
function share(handIn: HandIn): Promise<string> {
  return navigator.share({ files: [fileOf(handIn, "txt")] }).then(
    () => say("assignment.shared"),
    () => say("assignment.not_shared"),
  );
}

function fileOf(handIn: HandIn, extension: "json" | "txt"): File {
  const { assignment, student } = handIn;
  const name = fileName([assignment.title, student.name, normalisedNumber(student.number)], extension);
  return new File([writeHandIn(handIn)], name, { type: extension === "txt" ? "text/plain" : "application/json" });
}
