/** Brings the platform's copy of the work into this browser's. Nothing is sent back until that is settled. */
import { Refusal } from "../../model/assignment/assignment";
import { isDraft } from "../../model/drafts/matching";
import type { Ask, Dispute } from "../../model/merging";
import type { Ledger } from "../../model/scorm/ledger";
import { readState } from "../../model/scorm/state";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { announce } from "../../platform/store";
import { chooseCopies, type ShownDispute } from "../../widgets/copies/choose";
import { actions } from "../../widgets/dialog/dialog";
import type { Sheet } from "../assignment/sheet";

/** Says whether the platform had any. Rejects with a Refusal if it is of a later version. */
export async function joinCopies(text: string, ledger: Ledger, sheet: Sheet): Promise<boolean> {
  const state = await readState(text, sheet.assignment.id).catch((error) => {
    if (!(error instanceof Refusal) || error.reason === "other_version") throw error;
    return waitFor(say(`scorm.state_${error.reason}`), say("scorm.replace"));
  });
  if (!state) return false;
  const ask: Ask = (disputes) =>
    chooseCopies({
      lead: say("scorm.copies_lead"),
      labels: { here: say("copies.file_here"), incoming: say("scorm.copies_incoming") },
      disputes: disputes.map((dispute) => shownDraft(dispute) ?? sheet.shown(dispute)),
    });
  while (!(await ledger.join(state, ask))) await waitFor(say("scorm.must_choose"), say("scorm.choose"));
  announce();
  return true;
}

function shownDraft({ here, incoming }: Dispute): ShownDispute | undefined {
  if (!isDraft(here.value) || !isDraft(incoming.value)) return undefined;
  return {
    title: say("scorm.cell_edit"),
    here: { ...here, value: element("pre", {}, here.value.code) },
    incoming: { ...incoming, value: element("pre", {}, incoming.value.code) },
  };
}

function waitFor(explanation: string, label: string): Promise<undefined> {
  return new Promise((resolve) => {
    const goOn = () => {
      find("#problem").replaceChildren();
      resolve(undefined);
    };
    find("#problem").replaceChildren(explanation, actions(button(label, goOn)));
  });
}
