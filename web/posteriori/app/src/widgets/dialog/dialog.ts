import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";

let opened = 0;

/** A modal dialog, which leaves the page once closed. */
export function openDialog(title: string, ...content: (Node | false)[]): HTMLDialogElement {
  const id = `dialog-${++opened}`;
  const close = button(say("dialog.close"), () => dialog.close(), { class: "quiet" });
  const dialog: HTMLDialogElement = element(
    "dialog",
    { class: "dialog", "aria-labelledby": id },
    element("header", {}, element("h2", { id }, title), close),
    ...content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Runs an action whose code or data may yet have to be downloaded, and says so if that fails. */
export function onDemand(action: () => Promise<unknown>): void {
  action().catch((reason) => {
    console.warn(reason);
    openDialog(say("dialog.failed_title"), element("p", {}, say("dialog.failed")));
  });
}

export function actions(...buttons: (Node | false)[]): HTMLElement {
  return element("div", { class: "actions" }, ...buttons);
}

/** Where the result of an action is shown and announced. */
export function statusLine(): HTMLElement {
  return element("div", { class: "status-line", role: "status" });
}

/** A button that asks for files from the device. */
export function filePicker(label: string, onPick: (files: File[]) => void, attributes = {}): HTMLElement {
  const input = element("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) onPick(files);
  });
  return element(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}
