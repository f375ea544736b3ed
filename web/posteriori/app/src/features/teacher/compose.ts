/** The form that makes an assignment. It is saved as it is typed, and locked once its link has been made. */
import { type Assignment, type Item, LIMITS } from "../../model/assignment/assignment";
import { type Copy, stamped } from "../../model/copies";
import { Markbook } from "../../model/marking/markbook";
import { savedAssignment } from "../../model/marking/shelf";
import { find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { onDemand } from "../../widgets/dialog/dialog";
import { linkTo } from "../assignment/link";
import { totalLabel } from "../assignment/wording";
import { connectCatalogue, openTickedLessons, tick } from "./catalogue";
import { drawQuestions, firstBadPoints } from "./questions";
import { keepAssignment, outline } from "./versions";

const form = find<HTMLFormElement>("#compose");
const field = (name: string) => find<HTMLInputElement>(`#${name}`, form);
const packages = () => import("../scorm/package-dialog");
const due = () => ({
  due: field("date").value && [field("date").value, field("time").value].filter(Boolean).join("T"),
});

/** What each field changes. */
const FIELDS: Record<string, () => Partial<Assignment>> = {
  title: () => ({ title: field("title").value.trim() }),
  instructions: () => ({ instructions: field("instructions").value.trim() }),
  date: due,
  time: due,
  feedback: () => ({ feedback: field("feedback").checked }),
  solutions: () => ({ solutions: field("solutions").checked }),
};

export class Composer {
  /** What the form shows. */
  private copy!: Copy<Assignment>;

  constructor(private readonly onChange: (assignment: Assignment) => void) {
    for (const [name, read] of Object.entries(FIELDS)) field(name).addEventListener("input", () => this.edit(read()));
    connectCatalogue(
      (exercise, isTicked) =>
        this.editItems((items) => [
          ...items.filter((item) => item.exercise !== exercise),
          ...(isTicked ? [{ exercise, points: 1 }] : []),
        ]),
      () => this.copy.value.version,
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.issue()) return;
      if (event.submitter?.id === "get-package")
        onDemand(async () => (await packages()).offerAssignment(this.copy.value));
      else this.showLink();
    });
    document
      .querySelector("#pack-lesson")
      ?.addEventListener("click", () => onDemand(async () => (await packages()).offerLesson()));
    find("#edit").addEventListener("click", () => {
      this.lock(false);
      field("title").focus();
    });
  }

  show(assignment: Assignment): void {
    this.fill(savedAssignment(assignment.id) ?? { value: assignment });
    openTickedLessons();
    this.lock(new Markbook(assignment).isIssued);
  }

  /** Takes up what another tab, or an import, has saved. */
  refresh(): void {
    const saved = savedAssignment(this.copy.value.id);
    if (!saved || JSON.stringify(saved) === JSON.stringify(this.copy)) return;
    this.fill(saved);
    this.onChange(saved.value);
  }

  private fill(copy: Copy<Assignment>): void {
    this.copy = copy;
    const { title, instructions, due, feedback, solutions } = copy.value;
    const [date = "", time = ""] = due.split("T");
    for (const [name, value] of Object.entries({ title, instructions, date, time })) field(name).value = value;
    field("feedback").checked = feedback;
    field("solutions").checked = solutions;
    this.drawItems();
    this.summarise();
  }

  private drawItems(): void {
    tick(this.copy.value.items);
    drawQuestions(this.copy.value.items, (change) => this.editItems(change));
  }

  private lock(isLocked: boolean): void {
    find("#fields").hidden = isLocked;
    find("#issued").hidden = !isLocked;
    find("#edit").hidden = !isLocked;
    find("#editing-issued").hidden = isLocked || !new Markbook(this.copy.value).isIssued;
  }

  private editItems(change: (items: Item[]) => Item[]): void {
    const order = () => JSON.stringify(this.copy.value.items.map(({ exercise }) => exercise));
    const before = order();
    this.edit({ items: change(this.copy.value.items) });
    // While points are being typed, their field must stay.
    if (order() !== before) this.drawItems();
  }

  private edit(changes: Partial<Assignment>): void {
    const base = this.copy;
    const edited = { value: { ...base.value, ...changes }, stamp: stamped(base.stamp) };
    this.copy = edited;
    void keepAssignment(edited, base).then((kept) => {
      if (this.copy !== edited) return;
      if (kept.value === edited.value) this.copy = kept;
      else this.fill(kept);
      this.summarise();
      this.onChange(kept.value);
    });
  }

  private summarise(): void {
    const { items } = this.copy.value;
    const points = totalLabel(items);
    find("#chosen").textContent = say("teacher.chosen", { count: items.length, points });
    find("#compose-problem").textContent = "";
    find("#issued").replaceChildren(...outline(this.copy.value));
  }

  /** The message that says what is wrong, and the field to mend. */
  private problem(): [string, HTMLElement | undefined] | undefined {
    const { title, items } = this.copy.value;
    const badPoints = firstBadPoints();
    if (!title) return ["title_needed", field("title")];
    if (field("date").validity.badInput || (field("time").value && !field("date").value))
      return ["date_needed", field("date")];
    if (items.length === 0) return ["exercise_needed", undefined];
    if (items.length > LIMITS.items) return ["too_many_exercises", undefined];
    return badPoints ? ["points_needed", badPoints] : undefined;
  }

  /** False if something must be mended first. */
  private issue(): boolean {
    this.refresh();
    const [problem, culprit] = this.problem() ?? [];
    if (problem) {
      find("#compose-problem").textContent = say(`teacher.${problem}`);
      culprit?.focus();
      return false;
    }
    new Markbook(this.copy.value).issue();
    this.lock(true);
    return true;
  }

  private showLink(): void {
    const assignment = this.copy.value;
    find("#get-link").focus();
    onDemand(async () => {
      const { showLink } = await import("../../widgets/share/link-dialog");
      showLink(assignment.title, await linkTo(assignment), say("teacher.link_explanation"));
    });
  }
}
