/** The marking step: takes in files, and keeps the table and the notices in line with them. */
import { type Assignment, Refusal } from "../../model/assignment/assignment";
import type { Marking } from "../../model/marking/answers";
import { CodeQueue } from "../../model/marking/code-queue";
import { classOf, memoriesOf, type Row, rowOf } from "../../model/marking/grades";
import { folderOf, type Intake, type Received, takeIn } from "../../model/marking/intake";
import { isSpreadsheet } from "../../model/marking/list-file";
import { Markbook } from "../../model/marking/markbook";
import { Tray } from "../../model/marking/tray";
import { openAnnex } from "../../platform/annex";
import { find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { filePicker, onDemand } from "../../widgets/dialog/dialog";
import { catchUp, tasksOf } from "../assignment/course";
import { formatPoints } from "../assignment/wording";
import type { ClassListForm } from "./class-list-form";
import * as notices from "./notices";
import { askForText } from "./paste";
import { Returning } from "./returning";
import { needsTeacher, nextToMark, review } from "./review";
import { connectTable, drawTable, redrawRow } from "./table";

export class Desk {
  private readonly tray = new Tray();
  private readonly queue = new CodeQueue((row) => this.ran(row));
  private readonly returning: Returning;
  private assignment!: Assignment;
  private marking?: Marking;
  private rows: Row[] = [];
  private refreshReview?: () => void;

  /** `openAssignmentOf` is asked to turn to the assignment that some files belong to. */
  constructor(
    private readonly classList: ClassListForm,
    private readonly openAssignmentOf: (files: Received[]) => void,
  ) {
    this.returning = new Returning(classList);
    const picker = filePicker(say("teacher.choose_files"), (files) => this.take(files), {
      multiple: true,
      id: "hand-ins",
    });
    find("button", picker).classList.add("primary");
    find("#drop .actions").prepend(picker);
    const lookForCorrections = async () => (await catchUp()) && this.assignment && this.show(this.assignment);
    document.addEventListener("visibilitychange", () => document.hidden || lookForCorrections());
    addEventListener("focus", lookForCorrections);
    find("#paste").addEventListener("click", () => askForText((intake) => this.add(intake)));
    connectTable((row, column) => this.review(row, column));
    find("#mark-next").addEventListener("click", () => this.review(...(nextToMark(this.rows) ?? [0, 0])));
    find("#retry").addEventListener("click", () => {
      this.queue.forgetUnfinished(this.rows);
      this.draw();
    });
    find("#clear-files").addEventListener("click", () => {
      this.tray.remove(() => true);
      find("#intake").textContent = "";
      this.draw();
      find("button", picker).focus();
    });
    find("#forget-files").addEventListener("click", () => {
      if (!confirm(say("teacher.forget_confirm"))) return;
      this.remove(this.rows);
      find("button", picker).focus();
    });
  }

  /** After a change in another tab nothing is saved, or two tabs could go on answering each other. */
  async show(assignment: Assignment, isFromElsewhere = false): Promise<void> {
    this.assignment = assignment;
    const [tasks] = await Promise.all([tasksOf(assignment).catch(() => undefined), openAnnex()]);
    if (assignment !== this.assignment) return;
    const runOf = this.queue.runOf.bind(this.queue);
    this.marking = tasks && { assignment, tasks, markbook: new Markbook(assignment), runOf };
    find("#mark-problem").textContent = tasks ? "" : say("assignment.not_loaded");
    this.draw(!isFromElsewhere);
  }

  take(files: File[]): void {
    const isList = (file: File) => isSpreadsheet(file) && !folderOf({ file: file.name });
    onDemand(async () => {
      find("#intake").textContent = say("teacher.reading");
      const problems = [];
      const before = this.classList.text;
      for (const file of files.filter(isList)) problems.push(await this.classList.take(file, true));
      const outcome = before && before === this.classList.text ? "teacher.list_kept" : "teacher.list_size";
      find("#intake").textContent = say(outcome, { count: this.classList.list.students.length });
      try {
        if (!files.every(isList)) await this.add(await takeIn(files.filter((file) => !isList(file))));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        find("#intake").textContent = "";
        problems.push(say(`assignment.file_${error.reason}`));
      }
      find("#intake-problem").textContent = problems.filter(Boolean).join(" ");
    });
  }

  private async add(intake: Intake): Promise<void> {
    const { received, refused } = intake;
    this.tray.add(intake, this.assignment);
    await catchUp();
    await this.show(this.assignment);
    find("#intake").textContent = say("teacher.files_read", { read: received.length, refused: refused.length });
    if (received.length && !this.assignment.items.length) this.openAssignmentOf(received);
  }

  private draw(shouldSave = true): void {
    const { marking } = this;
    const { ours, others, refused, strays } = this.tray.contents(this.assignment);
    const { rows = [], unplaced = [] } = marking?.tasks.length
      ? classOf(marking, this.classList.list.students, ours, strays)
      : {};
    this.rows = rows;
    if (shouldSave) for (const row of this.rows) this.remember(row);
    drawTable(this.rows, marking?.tasks ?? []);
    find("#results").hidden = this.rows.length === 0;
    find("#clear-files").hidden = this.tray.isEmpty;
    find("#forget-files").hidden = !this.tray.isEmpty || this.rows.every(({ person }) => person.senders.length === 0);
    find("#file-notices").replaceChildren(
      ...(marking ? notices.unplacedMarks(unplaced, rows, marking, () => this.draw()) : []),
      ...notices.refusedFiles(refused, this.rows),
      ...notices.otherAssignments(others, this.openAssignmentOf),
      ...(marking ? notices.changedExercises(this.rows, marking, () => this.draw()) : []),
    );
    find("#missing").replaceChildren(...notices.missingStudents(this.rows));
    this.queue.work(this.rows);
    this.summarise();
    this.refreshReview?.();
  }

  private remember(row: Row): void {
    for (const memory of memoriesOf(row)) this.marking?.markbook.remember(memory);
    this.marking?.markbook.identify(row);
  }

  /** Closes and forgets their files. The teacher's decisions stay, for when the files come again. */
  private remove(rows: Row[]): void {
    const items = rows.flatMap(({ person }) => person.senders).flatMap(({ files, strays }) => [...files, ...strays]);
    for (const item of items) this.marking?.markbook.forget(item);
    const strays = new Set(items.flatMap((item) => ("reason" in item ? item.file : [])));
    this.tray.remove((open) => items.includes(open) || strays.has(open.file));
    this.draw();
  }

  private indexOf({ person }: Row): number {
    return this.rows.findIndex((row) => row.person.id === person.id);
  }

  private markAgain(row: Row): Row | undefined {
    const index = this.indexOf(row);
    const before = this.rows[index];
    if (!before || !this.marking) return undefined;
    this.rows[index] = rowOf(before, this.marking);
    redrawRow(index, this.rows[index]);
    return this.rows[index];
  }

  private ran(row: Row): void {
    const marked = this.markAgain(row);
    if (marked) this.remember(marked);
    // Another file of theirs may have come while the code ran.
    if (!this.queue.failure && marked?.answers.some(({ state }) => state === "queued")) this.queue.work(this.rows);
    this.summarise();
  }

  private summarise(): void {
    const { rows, queue, marking } = this;
    const grades = rows.flatMap(({ grade }) => grade ?? []);
    const mean = formatPoints(grades.reduce((sum, grade) => sum + grade, 0) / grades.length);
    const count = rows.reduce((sum, { answers }) => sum + answers.filter(needsTeacher).length, 0);
    const facts = { count: rows.length, graded: grades.length, mean };
    find("#summary").textContent = say(grades.length ? "teacher.summary" : "teacher.summary_empty", facts);
    find("#mark-next").textContent = say("teacher.mark_next", { count });
    find("#mark-next").hidden = count === 0;
    find("#provisional").hidden = !rows.some(({ open }) => open.includes("pending"));
    find("#code-progress").hidden = queue.left === 0;
    find("#code-progress span").textContent = say("teacher.code_left", { count: queue.left });
    find<HTMLProgressElement>("#code-progress progress").value = 1 - queue.left / Math.max(grades.length, 1);
    find("#code-failure").textContent = queue.failure ?? "";
    find("#retry").hidden = queue.left > 0 || !(queue.failure || rows.some((row) => queue.hasUnfinished(row)));
    find("#common").hidden = !rows.some(({ answers }) => answers.some(({ response }) => response));
    find("#mistakes").replaceChildren(notices.mistakes(rows));
    const open = (row: Row) => this.review(this.indexOf(row));
    find("#student-notices").replaceChildren(
      ...(marking ? notices.choices(rows, marking, open, () => this.draw()) : []),
      ...notices.doubts(rows, this.assignment, open),
    );
    if (marking) this.returning.show(rows, marking, queue.left > 0);
  }

  private review(row: number, column?: number): void {
    const { marking } = this;
    if (!marking) return;
    const reviewed = {
      marking,
      rows: () => this.rows,
      update: (changed: Row) => {
        this.markAgain(changed);
        this.summarise();
      },
      redraw: () => this.draw(),
      remove: (gone: Row) => this.remove([gone]),
    };
    this.refreshReview = review(reviewed, row, column);
  }
}
