/** The marking step: takes in files, and keeps the table and the notices in line with them. */
import { type Assignment, Refusal, type Student } from "../../model/assignment/assignment";
import { CodeQueue } from "../../model/marking/code-queue";
import type { Dialect } from "../../model/marking/csv";
import { type Marking, type Row, rowOf } from "../../model/marking/grades";
import { type Received, type Refused, takeIn } from "../../model/marking/intake";
import { Markbook } from "../../model/marking/markbook";
import { peopleOf } from "../../model/marking/roll";
import { find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { filePicker } from "../../widgets/dialog/dialog";
import { tasksOf } from "../assignment/course";
import { formatPoints } from "../assignment/wording";
import * as notices from "./notices";
import { needsTeacher, nextToMark, review } from "./review";
import { connectTable, downloadCsv, drawTable, redrawRow } from "./table";

export class Desk {
  /** By file name and content, so that dropping a zip again adds nothing. */
  private readonly received = new Map<string, Received>();
  private readonly refused = new Map<string, Refused>();
  private readonly queue = new CodeQueue(({ person }) => this.update(this.positions.get(person.key) ?? -1));
  private marking?: Marking;
  private classList: Student[] = [];
  private rows: Row[] = [];
  private positions = new Map<string, number>();
  private missing: Student[] = [];
  private assignment?: Assignment;

  /** `openAssignmentOf` is asked to turn to the assignment that some files belong to. */
  constructor(private readonly openAssignmentOf: (files: Received[]) => void) {
    const picker = filePicker(say("teacher.choose_files"), (files) => this.take(files), {
      multiple: true,
      id: "hand-ins",
    });
    find("button", picker).classList.add("primary");
    find("#drop").append(picker);
    connectTable((row, column) => this.review(row, column));
    find("#mark-next").addEventListener("click", () => this.review(...(nextToMark(this.rows) ?? [0, 0])));
    find("#retry").addEventListener("click", () => {
      this.queue.forgetUnfinished(this.rows);
      this.markAgain();
    });
    find("#clear-files").addEventListener("click", () => {
      this.received.clear();
      this.refused.clear();
      find("#intake").textContent = "";
      this.draw();
      find("button", picker).focus();
    });
    for (const option of document.querySelectorAll<HTMLElement>("[data-dialect]")) {
      option.addEventListener("click", () => {
        if (!this.marking) return;
        const { assignment, tasks } = this.marking;
        downloadCsv(assignment, tasks, this.rows, this.missing, option.dataset.dialect as Dialect);
      });
    }
  }

  async show(assignment: Assignment, classList: Student[]): Promise<void> {
    this.assignment = assignment;
    this.classList = classList;
    const tasks = await tasksOf(assignment).catch(() => undefined);
    if (assignment !== this.assignment) return;
    const runOf = this.queue.runOf.bind(this.queue);
    this.marking = tasks && { assignment, tasks, markbook: new Markbook(assignment), runOf };
    find("#mark-problem").textContent = tasks ? "" : say("assignment.not_loaded");
    this.draw();
  }

  async take(files: File[]): Promise<void> {
    find("#intake").textContent = say("teacher.reading");
    try {
      const { received, refused } = await takeIn(files);
      for (const each of received) {
        const key = `${each.file}\n${each.digest}`;
        if (!this.received.has(key)) this.received.set(key, each);
        this.refused.delete(each.file);
      }
      for (const each of refused) this.refused.set(each.file, each);
      if (this.assignment) await this.show(this.assignment, this.classList);
      find("#intake").textContent = say("teacher.files_read", { read: received.length, refused: refused.length });
      if (received.length && !this.assignment?.items.length) this.openAssignmentOf(received);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      find("#intake").textContent = say(`assignment.file_${error.reason}`);
    }
  }

  private draw(): void {
    const { marking } = this;
    const files = [...this.received.values()];
    const isOurs = ({ assignment }: Received) => assignment.id === this.assignment?.id;
    const { people, missing } = peopleOf(files.filter(isOurs), this.classList);
    this.rows = marking ? people.map((person) => rowOf(person, marking)) : [];
    this.positions = new Map(this.rows.map(({ person }, index) => [person.key, index]));
    this.missing = missing;
    drawTable(this.rows, marking?.tasks ?? []);
    find("#results").hidden = this.rows.length === 0;
    find("#clear-files").hidden = files.length + this.refused.size === 0;
    find("#notices").replaceChildren(
      ...notices.refusedFiles([...this.refused.values()], this.rows),
      ...notices.otherAssignments(
        files.filter((file) => !isOurs(file)),
        this.openAssignmentOf,
      ),
      ...notices.duplicates(this.rows, ({ person }, { digest }) => {
        marking?.markbook.decide(person.key, { file: digest });
        this.update(this.positions.get(person.key) ?? -1);
        this.runCode();
      }),
      ...(marking ? notices.changedExercises(this.rows, marking, () => this.markAgain()) : []),
      ...(marking ? notices.doubts(this.rows, marking.assignment) : []),
    );
    find("#missing").replaceChildren(
      ...(this.rows.length ? notices.missingStudents(missing, this.classList.length) : []),
    );
    this.runCode();
  }

  private markAgain(): void {
    for (const index of this.rows.keys()) this.markRow(index);
    this.runCode();
  }

  private markRow(index: number): void {
    const row = this.rows[index];
    if (!row || !this.marking) return;
    this.rows[index] = rowOf(row.person, this.marking);
    redrawRow(index, this.rows[index]);
  }

  private update(index: number): void {
    this.markRow(index);
    this.summarise();
  }

  private runCode(): void {
    this.queue.work(this.rows);
    this.summarise();
  }

  private summarise(): void {
    const { rows, queue } = this;
    const mean = formatPoints(rows.reduce((sum, { grade }) => sum + grade, 0) / rows.length);
    const count = rows.reduce((sum, { pending }) => sum + pending.filter(needsTeacher).length, 0);
    find("#summary").textContent = say("teacher.summary", { count: rows.length, mean });
    find("#mark-next").textContent = say("teacher.mark_next", { count });
    find("#mark-next").hidden = count === 0;
    find("#provisional").hidden = !rows.some(
      ({ pending, decisions }) => pending.length && decisions.grade === undefined,
    );
    find("#code-progress").hidden = queue.left === 0;
    find("#code-progress span").textContent = say("teacher.code_left", { count: queue.left });
    find<HTMLProgressElement>("#code-progress progress").value = 1 - queue.left / Math.max(rows.length, 1);
    find("#code-failure").textContent = queue.failure ?? "";
    find("#retry").hidden = queue.left > 0 || !(queue.failure || rows.some((row) => queue.hasUnfinished(row)));
    // A CSV made now would give zero for code that has simply not had its turn.
    for (const option of document.querySelectorAll<HTMLButtonElement>("[data-dialect]"))
      option.disabled = queue.left > 0;
    find("#mistakes").replaceChildren(notices.mistakes(rows));
  }

  private review(row: number, column?: number): void {
    if (!this.marking) return;
    review({ rows: this.rows, markbook: this.marking.markbook, update: (index) => this.update(index) }, row, column);
  }
}
