/** Shows both copies wherever both have changed, and offers the newer. The rule is in model/copies.ts. */
import { type Copy, newer, type Side } from "../../model/copies";
import { button, element } from "../../platform/dom";
import { formatMoment, say } from "../../platform/messages";
import { actions, openDialog } from "../dialog/dialog";

export interface ShownDispute extends Record<Side, Copy<string | Node>> {
  title: string;
}

export interface Question {
  lead: string;
  /** Where each side's copies come from. */
  labels: Record<Side, string>;
  disputes: ShownDispute[];
}

const SIDES: Side[] = ["here", "incoming"];
let groups = 0;

/** The side chosen in each dispute, or undefined if the dialog was closed. */
export function chooseCopies({ lead, labels, disputes }: Question): Promise<Side[] | undefined> {
  const pairs = disputes.map((dispute) => pair(dispute, labels));
  const chosen = () => pairs.map((each) => each.querySelector<HTMLInputElement>(":checked")?.value as Side);
  const dialog: HTMLDialogElement = openDialog(
    say("copies.title"),
    element("p", {}, lead),
    ...pairs,
    actions(
      button(say("copies.keep"), () => dialog.close("keep"), { class: "primary" }),
      button(say("dialog.cancel"), () => dialog.close()),
    ),
  );
  dialog.classList.add("copies");
  dialog.dataset.testid = "copies";
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "keep" ? chosen() : undefined));
  });
}

function pair(dispute: ShownDispute, labels: Question["labels"]): HTMLElement {
  const name = `copies-${++groups}`;
  const latest = newer(dispute.here, dispute.incoming);
  // A copy with no time was saved before times were kept, so it is likely the older.
  const offered = latest ?? (dispute.incoming.stamp?.changedAt && !dispute.here.stamp?.changedAt ? "incoming" : "here");
  const cards = SIDES.map((side) => {
    const { value, stamp } = dispute[side];
    const when = stamp?.changedAt ? formatMoment(stamp.changedAt) : say("copies.no_time");
    return element(
      "div",
      { class: "copy", "data-side": side },
      element(
        "label",
        {},
        element("input", { type: "radio", name, value: side, checked: side === offered }),
        element("strong", {}, labels[side]),
        element("small", {}, when, side === latest && element("b", {}, ` · ${say("copies.newer")}`)),
      ),
      element("div", { class: "copy-content", tabindex: 0 }, value || say("copies.blank")),
    );
  });
  return element("fieldset", {}, element("legend", {}, dispute.title), element("div", {}, ...cards));
}
