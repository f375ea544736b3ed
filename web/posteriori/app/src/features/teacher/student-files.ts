/** In a student's dialog: the files that they sent, whose they are, and what else can be done about the row. */
import type { Marking } from "../../model/marking/answers";
import type { Row } from "../../model/marking/grades";
import type { Sender, Sent } from "../../model/marking/senders";
import { button, element } from "../../platform/dom";
import { formatMoment, say } from "../../platform/messages";
import { actions } from "../../widgets/dialog/dialog";
import { nameAndNumber } from "../assignment/wording";
import { chooseAnswers, hasDifferentAnswers } from "./choices";
import { downloadFeedbackPage, hasFeedbackPage } from "./feedback-pages";
import { absenceOf, labelOf, shortName } from "./notes";

export interface Reviewed {
  marking: Marking;
  rows(): Row[];
  /** Marks a row again, after a mark or a comment. */
  update(row: Row): void;
  /** Draws everything again, after a decision that may move files or rows. */
  redraw(): void;
  /** Closes and forgets the row's files. */
  remove(row: Row): void;
}

export function filesOf(row: Row, reviewed: Reviewed): HTMLElement[] {
  const lines = row.person.files.map((file) => {
    const facts = {
      file: shortName(file.file),
      student: nameAndNumber(file.student),
      moment: formatMoment(file.savedAt),
    };
    const text = [say("teacher.saved_at", facts), "marks" in file ? say("teacher.file_closed") : ""].join(" ");
    return element(
      "p",
      { class: "fine-print" },
      text,
      row.person.foreign.includes(file) && vouchBox(row, file, reviewed),
    );
  });
  return row.answers.length ? lines : [element("p", { class: "alert" }, absenceOf(row)), ...lines];
}

export function studentTools(row: Row, reviewed: Reviewed): HTMLElement {
  const { person } = row;
  const { markbook, assignment } = reviewed.marking;
  const remove = () => confirm(say("teacher.remove_confirm", { student: labelOf(person) })) && reviewed.remove(row);
  const latest = () => reviewed.rows().find((each) => each.person === person) ?? row;
  const wrongRow = element(
    "details",
    { open: person.doubts.length > 0 || person.senders.length > 1 || person.foreign.length > 0 },
    element("summary", {}, say("teacher.wrong_row")),
    ...person.senders.map((sender) => ownerField(sender, reviewed)),
    actions(button(say("teacher.remove_files"), remove)),
  );
  return element(
    "div",
    {},
    actions(
      hasDifferentAnswers(row) &&
        button(say("teacher.choose_answers"), () => chooseAnswers(latest(), markbook).then(reviewed.redraw)),
      hasFeedbackPage(row) && button(say("teacher.feedback_page"), () => downloadFeedbackPage(latest(), assignment)),
    ),
    person.senders.length > 0 && wrongRow,
  );
}

function vouchBox(row: Row, { digest }: Sent, { marking, redraw }: Reviewed): HTMLElement {
  const { decisions } = row;
  const others = (decisions.vouchedFor ?? []).filter((each) => each !== digest);
  const box = element("input", { type: "checkbox", checked: decisions.vouchedFor?.includes(digest) ?? false });
  box.addEventListener("change", () => {
    marking.markbook.decide(row, { vouchedFor: box.checked ? [...others, digest] : others });
    redraw();
  });
  return element("label", { class: "option" }, box, element("span", {}, say("teacher.vouch")));
}

function ownerField(sender: Sender, { marking: { markbook }, rows, redraw }: Reviewed): HTMLElement {
  const [automatic, told] = ["automatic", markbook.owners[sender.id]];
  const option = (value: string, label: string) =>
    element("option", { value, selected: value === (told ?? automatic) }, label);
  const others = rows().filter(({ person }) => person.id !== sender.id && !person.doubts.includes("off_list"));
  const select = element(
    "select",
    {},
    option(automatic, say("teacher.owner_automatic")),
    option("", say("teacher.owner_nobody")),
    ...others.map(({ person }) => {
      const isUnlisted = person.doubts.includes("not_listed");
      return option(person.id, [labelOf(person), ...(isUnlisted ? [say("teacher.doubt_not_listed")] : [])].join(" · "));
    }),
  );
  select.addEventListener("change", () => {
    markbook.setOwner(sender.id, select.value === automatic ? undefined : select.value);
    redraw();
  });
  const student = sender.folder?.name || (sender.typed[0] ? nameAndNumber(sender.typed[0]) : "");
  return element("label", { class: "form-field" }, element("span", {}, say("teacher.owner", { student })), select);
}
