/** Marks that no row can be given with certainty: the teacher sees them, and says whose they are. */
import { disagree } from "../../model/marking/decisions";
import type { Row } from "../../model/marking/grades";
import type { Markbook } from "../../model/marking/markbook";
import type { Unplaced } from "../../model/marking/record-keys";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, openDialog } from "../../widgets/dialog/dialog";
import { asTyped, inset } from "../../widgets/exercise/paper";
import { nameAndNumber } from "../assignment/wording";
import { numberOf } from "./catalogue";
import { decisionsInWords } from "./describe";
import { labelOf } from "./notes";

export function labelOfUnplaced({ student }: Unplaced): string {
  return [nameAndNumber(student), student.email].filter(Boolean).join(", ");
}

export function askWhose(marks: Unplaced, rows: Row[], markbook: Markbook, onChange: () => void): void {
  const options = rows.map(({ person }, at) =>
    element("option", { value: at }, [labelOf(person), person.student.email].filter(Boolean).join(", ")),
  );
  const select = element("select", {}, element("option", { value: "" }, "—"), ...options);
  const settle = (row?: Row) => {
    markbook.move(marks.key, row);
    dialog.close();
    onChange();
  };
  const give = () => {
    const row = rows[Number(select.value)] as Row;
    const theirs = markbook.decisionsOn(row.keys);
    const facts = { student: labelOf(row.person), marks: decisionsInWords(theirs, numberOf) };
    if (!disagree(theirs, marks.decisions) || confirm(say("teacher.unplaced_replace", facts))) settle(row);
  };
  const giver = button(say("teacher.unplaced_give"), give, { class: "primary", disabled: true });
  select.addEventListener("change", () => giver.toggleAttribute("disabled", !select.value));
  const dialog = openDialog(
    labelOfUnplaced(marks),
    inset(say("teacher.marks"), asTyped(decisionsInWords(marks.decisions, numberOf))),
    element("p", {}, say("teacher.unplaced_lead")),
    element("label", { class: "form-field" }, element("span", {}, say("teacher.unplaced_owner")), select),
    actions(
      giver,
      button(say("teacher.unplaced_delete"), () => confirm(say("teacher.unplaced_delete_confirm")) && settle()),
    ),
  );
  dialog.classList.add("coursework");
}
