/** The box where the class list is pasted, and how the page read it. */
import type { Student } from "../../model/assignment/assignment";
import { LONGEST_LIST, readClassList } from "../../model/marking/class-list";
import type { Markbook } from "../../model/marking/markbook";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";

const box = find<HTMLTextAreaElement>("#class-list");

export class ClassListForm {
  students: Student[] = [];
  private markbook?: Markbook;

  constructor(onChange: () => void) {
    box.addEventListener("input", () => {
      if (this.markbook && box.value.length <= LONGEST_LIST) this.markbook.classList = box.value;
      this.read();
      onChange();
    });
  }

  show(markbook: Markbook): void {
    this.markbook = markbook;
    box.value = markbook.classList;
    this.read();
  }

  private read(): void {
    const isTooLong = box.value.length > LONGEST_LIST;
    const { students, leftOut } = readClassList(isTooLong ? "" : box.value);
    this.students = students;
    const unnumbered = students.filter(({ number }) => !number).length;
    const rounded = leftOut.some(({ reason }) => reason === "rounded_number");
    const warnings = [
      isTooLong && say("teacher.list_too_long"),
      rounded && say("teacher.list_rounded"),
      unnumbered > 0 && say("teacher.list_unnumbered", { count: unnumbered }),
    ];
    find("#list-problem").textContent = warnings.filter(Boolean).join(" ");
    find("#list-reading").hidden = students.length + leftOut.length === 0;
    const summary = say(leftOut.length ? "teacher.list_read_partly" : "teacher.list_read", {
      count: students.length,
      lines: leftOut.length,
    });
    find("#list-reading summary").textContent = summary;
    find("#list-left-out").replaceChildren(
      ...leftOut.map(({ line, reason }) => element("li", {}, say(`teacher.line_${reason}`, { line }))),
    );
    find("#list-reading tbody").replaceChildren(
      ...students.map(({ name, number }) => element("tr", {}, element("td", {}, name), element("td", {}, number))),
    );
  }
}
