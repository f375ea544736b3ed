/** A link to hand out, with its QR code. Load it with `import()`: it carries the QR library. */
import { encode } from "uqr";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { isOnThisComputer } from "../../platform/site";
import { actions, openDialog, statusLine } from "../dialog/dialog";

/** What the largest QR code holds. */
const MOST_QR_CHARACTERS = 2953;
const PIXELS_PER_MODULE = 8;

export function showLink(title: string, url: string, explanation: string): HTMLDialogElement {
  const field = element("input", { readonly: true, value: url, "aria-label": say("share.link") });
  field.addEventListener("focus", () => field.select());
  const status = statusLine();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      status.textContent = say("share.copied");
    } catch {
      field.focus();
      status.textContent = say("share.copy_by_hand");
    }
  }

  const dialog = openDialog(
    title,
    isOnThisComputer && element("p", { class: "alert" }, say("share.local")),
    element("p", {}, explanation),
    actions(field, button(say("share.copy"), copy, { class: "primary", autofocus: true })),
    status,
    qrCode(url),
  );
  dialog.classList.add("link-dialog");
  return dialog;
}

/** Black on white in either theme, as cameras expect. A link too long for one gets a note instead. */
function qrCode(url: string): HTMLElement {
  if (url.length > MOST_QR_CHARACTERS) return element("p", { class: "fine-print" }, say("share.no_qr"));
  const { data, size } = encode(url, { ecc: "L", border: 4 });
  const side = size * PIXELS_PER_MODULE;
  const canvas = element("canvas", { width: side, height: side, role: "img", "aria-label": say("share.qr") });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(PIXELS_PER_MODULE, PIXELS_PER_MODULE);
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      pen.fillStyle = isDark ? "#000" : "#fff";
      pen.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}
