/** Where the class list is pasted or chosen, and how the page read it. */
import { Refusal } from "../../model/assignment/assignment";
import { type ClassList, LONGEST_LIST, readClassList, widthOf } from "../../model/marking/class-list";
import { type Columns, feedbackBeside, ROLES, type Role } from "../../model/marking/columns";
import { type Sheet, sheetsIn } from "../../model/marking/list-file";
import type { Markbook } from "../../model/marking/markbook";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, filePicker, onDemand, openDialog } from "../../widgets/dialog/dialog";

const ROWS_PREVIEWED = 3;
const box = find<HTMLTextAreaElement>("#class-list");
const problem = find("#list-problem");

export class ClassListForm {
  list: ClassList = readClassList("");
  private markbook!: Markbook;

  constructor(private readonly onChange: () => void) {
    find("#list-actions").prepend(this.picker(say("teacher.choose_list"), "class-file"));
    box.addEventListener("input", () => {
      if (box.value.length > LONGEST_LIST) problem.textContent = say("teacher.list_too_long");
      else this.change(() => (this.markbook.listText = box.value));
    });
    find("#remove-list").addEventListener("click", () => {
      this.replace("");
      box.focus();
    });
  }

  get text(): string {
    return this.markbook.listText;
  }

  picker(label: string, id: string): HTMLElement {
    const accept = ".csv,.tsv,.txt,.xlsx,.xls,.ods";
    return filePicker(label, ([file]) => onDemand(() => this.take(file as File)), { id, accept });
  }

  show(markbook: Markbook): void {
    this.markbook = markbook;
    this.list = markbook.readList();
    const [text, { file }] = [markbook.listText, markbook.listSettings];
    if (!file && box.value !== text) box.value = text;
    find("#list-pasted").hidden = Boolean(file);
    find("#list-file").textContent = file ?? "";
    find("#remove-list").hidden = !file;
    this.describe();
  }

  /** A file that was dropped among the hand-ins may be a student's, so it replaces no list unasked. Says what went wrong. */
  async take(file: File, isAmongHandIns = false): Promise<string | undefined> {
    try {
      const sheet = await chosenSheet(await sheetsIn(file));
      if (!sheet || sheet.text === this.markbook.listText) return undefined;
      const { header, students } = readClassList(sheet.text);
      if (students.length === 0 || (isAmongHandIns && header.length === 0)) throw new Refusal("no_students");
      const mayReplace =
        !isAmongHandIns || !this.markbook.listText || confirm(say("teacher.list_replace", { file: file.name }));
      if (mayReplace) this.replace(sheet.text, file.name);
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const text = `${file.name}: ${say(`teacher.list_${error.reason}`)}`;
      if (!isAmongHandIns) openDialog(say("teacher.list_not_read"), element("p", {}, text));
      return text;
    }
  }

  /** `value` is the column's position, or "" for a new one. */
  assignGrade(value: string): void {
    const grade = value ? Number(value) : undefined;
    this.assign({ grade, feedback: grade === undefined ? undefined : feedbackBeside(this.list.header, grade) });
  }

  private assign(changes: Columns): void {
    const kept = Object.entries(this.list.columns).filter(([, column]) => !Object.values(changes).includes(column));
    const chosen = { layout: this.list.layout, columns: { ...Object.fromEntries(kept), ...changes } };
    this.change(() => (this.markbook.listSettings = { ...this.markbook.listSettings, chosen }));
  }

  private replace(text: string, file?: string): void {
    this.change(() => {
      this.markbook.listText = text;
      this.markbook.listSettings = { file, maximum: this.markbook.listSettings.maximum };
    });
  }

  private change(save: () => void): void {
    save();
    this.show(this.markbook);
    this.onChange();
  }

  private describe(): void {
    const { students, leftOut, rounded } = this.list;
    const unnumbered = students.filter(({ number }) => !number).length;
    problem.textContent = rounded ? say("teacher.list_rounded", { count: rounded }) : "";
    find("#list-unnumbered").textContent = unnumbered ? say("teacher.list_unnumbered", { count: unnumbered }) : "";
    find("#list-reading").hidden = students.length + leftOut.length === 0;
    find("#list-reading summary").textContent = say(leftOut.length ? "teacher.list_read_partly" : "teacher.list_read", {
      count: students.length,
      lines: leftOut.length,
    });
    find("#list-left-out").replaceChildren(
      ...leftOut.map(({ line, reason }) => element("li", {}, say(`teacher.line_${reason}`, { line }))),
    );
    find("#list-reading tbody").replaceChildren(
      ...students.map(({ name, number }) => element("tr", {}, element("td", {}, name), element("td", {}, number))),
    );
    this.drawColumns();
  }

  /** The first rows as the file has them, under what each column was taken for. */
  private drawColumns(): void {
    const { header, columns, students } = this.list;
    const rows = students.slice(0, ROWS_PREVIEWED).map(({ cells }) => cells);
    const positions = [...Array(widthOf([header, ...rows])).keys()];
    const focused = [...find("#list-columns").querySelectorAll("select")].findIndex((each) => each.matches(":focus"));
    const selects = positions.map((column) => {
      const role = ROLES.find((each) => columns[each] === column);
      const options = ROLES.map((each) =>
        element("option", { value: each, selected: each === role }, say(`teacher.role_${each}`)),
      );
      const label = say("teacher.column_holds", { column: header[column] || column + 1 });
      const select = element(
        "select",
        { "aria-label": label },
        element("option", { value: "" }, say("teacher.role_none")),
        ...options,
      );
      select.addEventListener("change", () =>
        this.assign({ ...(role && { [role]: undefined }), ...(select.value && { [select.value as Role]: column }) }),
      );
      return select;
    });
    const line = (cells: (string | Node)[], tag: "th" | "td") =>
      element(
        "tr",
        {},
        ...positions.map((column) => element(tag, { class: selects[column]?.value && "used" }, cells[column] ?? "")),
      );
    find("#list-columns").hidden = positions.length < 2;
    find("#list-columns table").replaceChildren(
      element(
        "thead",
        {},
        line(selects, "td"),
        header.length > 0 &&
          line(
            header.map((heading, at) => heading || String(at + 1)),
            "th",
          ),
      ),
      element("tbody", {}, ...rows.map((cells) => line(cells, "td"))),
    );
    selects[focused]?.focus();
  }
}

/** Undefined if the teacher chose none. */
function chosenSheet(sheets: Sheet[]): Promise<Sheet | undefined> {
  if (sheets.length === 1) return Promise.resolve(sheets[0]);
  const buttons = sheets.map(({ name }, index) => button(name, () => dialog.close(String(index))));
  const dialog = openDialog(say("teacher.which_sheet"), actions(...buttons));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () =>
      resolve(dialog.returnValue ? sheets[Number(dialog.returnValue)] : undefined),
    ),
  );
}
