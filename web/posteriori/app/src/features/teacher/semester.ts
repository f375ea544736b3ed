/** The gradebook's step: the assignments in this browser, their weights, and each student's mean. */
import type { Assignment } from "../../model/assignment/assignment";
import type { Cell } from "../../model/marking/csv";
import { type Term, type Total, totalsOf } from "../../model/marking/gradebook";
import { classOf } from "../../model/marking/grades";
import { Markbook } from "../../model/marking/markbook";
import { savedAssignments } from "../../model/marking/shelf";
import { openAnnex } from "../../platform/annex";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { tasksOf } from "../assignment/course";
import { formatPoints } from "../assignment/wording";
import { nameOfPerson, reasonsOf } from "./notes";
import { pointsIn } from "./points-field";
import { offerSpreadsheets } from "./spreadsheets";
import { gradeShown } from "./table";

const HEAVIEST = 1000;

interface Marked extends Term {
  assignment: Assignment;
}

export class Semester {
  /** The oldest first. */
  private marked: Marked[] = [];

  constructor() {
    offerSpreadsheets(find("#step-semester"), () => [[say("teacher.step_semester")], this.spreadsheet()]);
  }

  private get counted(): Marked[] {
    return this.marked.filter(({ weight }) => weight > 0);
  }

  async show(): Promise<void> {
    await openAnnex();
    const all = await Promise.all(savedAssignments().reverse().map(markedOf));
    this.marked = all.filter(({ rows }) => rows.some(({ grade }) => grade !== undefined));
    const unmarked = all.filter((each) => each.assignment.items.length && !this.marked.includes(each));
    find("#semester-empty").hidden = this.marked.length > 0;
    find("#semester").hidden = this.marked.length === 0;
    find("#semester-unmarked").textContent = unmarked.length
      ? say("teacher.semester_unmarked", { titles: unmarked.map(titleOf).join("; ") })
      : "";
    find("#weights").replaceChildren(...this.marked.map((each) => this.weightField(each)));
    this.draw();
  }

  private weightField(marked: Marked): HTMLElement {
    const input = element("input", { inputmode: "decimal", autocomplete: "off", value: formatPoints(marked.weight) });
    input.addEventListener("input", () => {
      const weight = pointsIn(input, HEAVIEST);
      if (weight === undefined) return;
      new Markbook(marked.assignment).weight = marked.weight = weight;
      this.draw();
    });
    input.addEventListener("blur", () => {
      input.value = formatPoints(marked.weight);
      input.removeAttribute("aria-invalid");
    });
    return element("label", {}, element("span", {}, titleOf(marked)), input);
  }

  private draw(): void {
    const { counted } = this;
    const heading = (...content: (Node | string)[]) => element("th", { scope: "col" }, ...content);
    const titles = counted.map((each) => heading(titleOf(each), element("small", {}, weightOf(each))));
    find("#totals thead").replaceChildren(
      element(
        "tr",
        {},
        heading(say("teacher.student")),
        heading(element("span", { class: "unbroken" }, say("teacher.mean"))),
        ...titles,
      ),
    );
    const lines = totalsOf(counted).map((total) =>
      element(
        "tr",
        { "data-testid": "total" },
        element(
          "th",
          { scope: "row" },
          nameIn(total),
          element("small", {}, total.student.number),
          total.hasSeveralNumbers && element("small", {}, say("teacher.several_numbers")),
        ),
        element("td", {}, ...gradeShown(total.mean, total.isFinal)),
        ...total.rows.map((row) =>
          element("td", { title: row && reasonsOf(row).join(" ") }, ...gradeShown(row?.grade, !row?.open.length)),
        ),
      ),
    );
    find("#totals tbody").replaceChildren(...lines);
  }

  private spreadsheet(): Cell[][] {
    const { counted } = this;
    const [name, number, mean, notes, email] = ["name", "number", "mean", "notes", "email"].map((key) =>
      say(`teacher.${key}`),
    );
    const lines = totalsOf(counted).map((total) => {
      const reasons = counted.flatMap((each, at) => {
        const row = total.rows[at];
        const text = row ? reasonsOf(row).join(" ") : say("teacher.not_in_assignment");
        return text ? `${titleOf(each)}: ${text}` : [];
      });
      if (total.hasSeveralNumbers) reasons.push(say("teacher.several_numbers"));
      const { student, rows } = total;
      return [
        nameIn(total),
        student.number,
        ...rows.map((row) => row?.grade),
        total.mean,
        reasons.join(" | "),
        student.email,
      ];
    });
    return [
      [name, number, ...counted.map((each) => `${titleOf(each)} (${weightOf(each)})`), mean, notes, email],
      ...lines,
    ];
  }
}

/** From what is remembered: no file need be open. */
async function markedOf(assignment: Assignment): Promise<Marked> {
  const markbook = new Markbook(assignment);
  const marking = { assignment, tasks: await tasksOf(assignment), markbook, runOf: () => undefined };
  return { assignment, weight: markbook.weight, rows: classOf(marking, markbook.readList().students).rows };
}

function titleOf({ assignment }: Marked): string {
  return assignment.title || say("teacher.untitled");
}

function weightOf({ weight }: Marked): string {
  return say("teacher.weight", { weight: formatPoints(weight) });
}

function nameIn({ student, rows }: Total): string {
  return student.name || rows.flatMap((row) => (row ? nameOfPerson(row.person) : []))[0] || "";
}
