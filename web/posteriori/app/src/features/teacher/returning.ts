/** The ways in which grades leave the page: Moodle's own file, the students' pages, and a spreadsheet. */
import type { Marking } from "../../model/marking/answers";
import type { ClassList, Listed } from "../../model/marking/class-list";
import { isGradeExport } from "../../model/marking/columns";
import { finalGrade, type Row } from "../../model/marking/grades";
import { type Entry, filledIn, replacedBy, targetOf } from "../../model/marking/moodle";
import { download, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { fileName, formatPoints } from "../assignment/wording";
import type { ClassListForm } from "./class-list-form";
import { commentFor, downloadFeedbackPages, hasFeedbackPage } from "./feedback-pages";
import { labelOf, nameOfPerson } from "./notes";
import { pointsIn } from "./points-field";
import { offerSpreadsheets, tableOfMarks } from "./spreadsheets";

const LARGEST_MAXIMUM = 10_000;
const NAMES_SHOWN = 10;
const MOST_NAMED = 5;
const section = find("#return");
const maximumField = find<HTMLInputElement>("#maximum");
const columnField = find<HTMLSelectElement>("#grade-column");

export class Returning {
  private rows: Row[] = [];
  private marking!: Marking;
  private isBusy = false;

  constructor(private readonly classList: ClassListForm) {
    find("#moodle-missing .actions").append(classList.picker(say("teacher.choose_moodle_file"), "moodle-file"));
    offerSpreadsheets(section, () => [
      [say("teacher.csv_name"), this.marking.assignment.title],
      tableOfMarks(this.rows, this.marking),
    ]);
    find("#download-moodle").addEventListener("click", () => this.downloadForMoodle());
    find("#download-pages").addEventListener("click", () =>
      downloadFeedbackPages(this.rows.filter(hasFeedbackPage), this.marking.assignment),
    );
    maximumField.addEventListener("input", () => {
      const { markbook } = this.marking;
      markbook.listSettings = { ...markbook.listSettings, maximum: pointsIn(maximumField, LARGEST_MAXIMUM) };
      this.show(this.rows, this.marking, this.isBusy);
    });
    columnField.addEventListener("change", () => classList.assignGrade(columnField.value));
  }

  /** `isBusy`: a file made now would give zero for code that has simply not had its turn. */
  show(rows: Row[], marking: Marking, isBusy: boolean): void {
    [this.rows, this.marking, this.isBusy] = [rows, marking, isBusy];
    for (const option of section.querySelectorAll<HTMLButtonElement>("[data-dialect]")) option.disabled = isBusy;
    const pages = rows.filter(hasFeedbackPage).length;
    const closed = rows.filter((row) => row.answers.length > 0 && !hasFeedbackPage(row));
    const names = closed.map(({ person }) => nameOfPerson(person));
    const count = names.length > MOST_NAMED ? names.length : names.join(", ");
    find<HTMLButtonElement>("#download-pages").disabled = isBusy || pages === 0;
    find("#pages-closed").textContent = count ? say("teacher.pages_closed", { count }) : "";
    this.showMoodle(this.classList.list);
  }

  private showMoodle(list: ClassList): void {
    const { rows } = this;
    find("#moodle-missing").hidden = list.students.length > 0;
    find("#moodle-ready").hidden = list.students.length === 0;
    const typed = this.marking.markbook.listSettings.maximum;
    const { kind, problem, maximum, takesComments } = targetOf(list, typed);
    find("#maximum-field").hidden = targetOf(list).problem !== "no_maximum";
    if (document.activeElement !== maximumField) maximumField.value = typed ? formatPoints(typed) : "";
    find("#grade-column-field").hidden = !isGradeExport(list.header);
    const option = (value: number | undefined, label: string) =>
      element("option", { value: value ?? "", selected: value === list.columns.grade }, label);
    columnField.replaceChildren(
      option(undefined, say("teacher.new_column")),
      ...list.header.flatMap((heading, column) =>
        isGradeExport([heading]) || column === list.columns.grade ? option(column, heading) : [],
      ),
    );

    const entries = this.entries();
    const named = (key: string, some: Row[]) => {
      const names = some.slice(0, NAMES_SHOWN).map(({ person }) => labelOf(person));
      return (
        some.length > 0 &&
        say(`teacher.${key}`, {
          names: [...names, ...(some.length > NAMES_SHOWN ? ["…"] : [])].join(", "),
          count: some.length,
        })
      );
    };
    const isElsewhere = ({ person: { folder, listed } }: Row) =>
      folder && listed?.participant && folder.participant !== listed.participant;
    const replaced = !problem && replacedBy(list, entries, maximum);
    const warnings = [
      problem && say(`teacher.moodle_${problem}`),
      rows.some(isElsewhere) && say("teacher.moodle_other_assignment"),
      named(
        "moodle_not_final",
        rows.filter(({ person, open }) => person.listed && open.length),
      ),
      named(
        "moodle_not_listed",
        rows.filter(({ person, grade }) => !person.listed && grade !== undefined),
      ),
      replaced && say("teacher.moodle_replaces", { count: replaced }),
      !takesComments && say("teacher.moodle_no_comments"),
    ];
    find("#moodle-warnings").replaceChildren(
      ...warnings.flatMap((text) => (text ? element("p", { class: "alert" }, text) : [])),
    );
    const facts = { count: entries.size, of: list.students.length, maximum: formatPoints(maximum) };
    find("#moodle-summary").textContent = problem ? "" : say("teacher.moodle_summary", facts);
    find("#moodle-next").textContent = problem ? "" : say(`teacher.moodle_next_${kind}`);
    find<HTMLButtonElement>("#download-moodle").disabled = this.isBusy || Boolean(problem) || entries.size === 0;
  }

  /** Only final grades: Moodle tells a student of each one that it gets. */
  private entries(): Map<Listed, Entry> {
    const entries = new Map<Listed, Entry>();
    for (const row of this.rows) {
      const grade = finalGrade(row);
      if (row.person.listed && grade !== undefined)
        entries.set(row.person.listed, { grade, comment: () => commentFor(row) });
    }
    return entries;
  }

  private downloadForMoodle(): void {
    const { list } = this.classList;
    const { assignment, markbook } = this.marking;
    const { file, maximum: typed } = markbook.listSettings;
    const [name, number, email] = [say("teacher.name"), say("teacher.number"), say("teacher.email")];
    const headings = { name, number, email, grade: assignment.title, feedback: say("teacher.comments") };
    const csv = filledIn(list, this.entries(), targetOf(list, typed).maximum, headings);
    const stem = file?.replace(/\.\w+$/, "");
    const filled = stem ? `${stem}-${say("teacher.filled_name")}.csv` : fileName(["moodle", assignment.title], "csv");
    download(filled, csv, "text/csv;charset=utf-8");
  }
}
