/** One student's exercises and the list of what is left to do. It runs on any store, for whoever it is told she is. */

import { type Assignment, type Student, variantFor } from "../../model/assignment/assignment";
import { drawerOf } from "../../model/assignment/drawer";
import { type HandIn, responseOf } from "../../model/assignment/hand-in";
import { markAnswer } from "../../model/exercise/marking";
import { figuresOf } from "../../model/exercise/seen";
import { hasContent, isAnswered, readWork, type Work, workFrom } from "../../model/exercise/work";
import { bringIn, type Dispute } from "../../model/merging";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { site } from "../../platform/site";
import type { Store } from "../../platform/store";
import type { ShownDispute } from "../../widgets/copies/choose";
import { asking, shownWork } from "../../widgets/exercise/disputes";
import { createExercise } from "../../widgets/exercise/mount";
import type { Task } from "./course";
import { pointsLabel } from "./wording";

export class Sheet {
  constructor(
    readonly assignment: Assignment,
    readonly tasks: Task[],
    readonly student: Student,
    private readonly store: Store,
  ) {}

  /** Fills both elements. "work" bubbles up to `exercises` after every change. */
  show(exercises: HTMLElement, unfinished: HTMLElement): void {
    const { feedback, solutions } = this.assignment;
    const list = element("div");
    const sections = this.tasks.map((task) => {
      const variant = this.variantOf(task);
      // Moodle has little room, and a package's score does not need them.
      const figures = site.isPackaged ? undefined : figuresOf(task.exercise, variant);
      const settings = { key: this.keyOf(task), store: this.store, variant, figures, feedback, solutions };
      const points = element("small", {}, pointsLabel(task.points));
      const heading = element("h2", { id: `task-${task.place}`, tabindex: -1 }, titleOf(task), " ", points);
      const section = element("section", {}, heading, createExercise(task.exercise, settings));
      section.addEventListener("work", () => this.listUnfinished(list));
      return section;
    });
    exercises.replaceChildren(...sections);
    unfinished.replaceChildren(list);
    this.listUnfinished(list);
  }

  handIn(): HandIn {
    const responses = this.tasks.flatMap((task) => {
      const work = this.workOn(task);
      if (!work) return [];
      const { exercise } = task;
      const isCurrent = work.fingerprint === exercise.fingerprint;
      return responseOf(
        exercise.id,
        isCurrent ? { ...work, figures: figuresOf(exercise, this.variantOf(task)) } : work,
      );
    });
    return { assignment: this.assignment, student: this.student, savedAt: new Date().toISOString(), responses };
  }

  /** Takes a hand-in's answers, asking wherever both have changed. Says whether she went through with it. */
  takeIn({ responses }: HandIn): Promise<boolean> {
    // An answer to an exercise that this link lacks is kept too, for the link that has it.
    const works = responses.map(({ exercise, ...effort }): [string, Work] => {
      const task = this.tasks.find((each) => each.exercise.id === exercise);
      return [this.drawer + exercise, workFrom(effort, task ? this.variantOf(task) : 0)];
    });
    return bringIn(this.store, works, asking("file", this.shown));
  }

  readonly shown = (dispute: Dispute): ShownDispute => {
    const task = this.tasks.find((each) => this.keyOf(each) === dispute.key);
    const title = task ? titleOf(task) : say("work.in_assignment", { id: dispute.key.split("/").at(-1) ?? "" });
    return shownWork(dispute, title, task?.exercise);
  };

  variantOf(task: Task): number {
    return variantFor(this.assignment, this.student, task.exercise);
  }

  workOn(task: Task): Work | undefined {
    return readWork(this.store.load(this.keyOf(task)));
  }

  private get drawer(): string {
    return drawerOf(this.assignment.id, this.student);
  }

  private keyOf(task: Task): string {
    return this.drawer + task.exercise.id;
  }

  /** Names a message, or is undefined when the answer is ready to hand in. It never says whether it is right. */
  private troubleWith(task: Task): string | undefined {
    const { exercise } = task;
    const { answer, fingerprint, rules } = this.workOn(task) ?? {};
    if (!hasContent(answer)) return "unanswered";
    if (fingerprint !== exercise.fingerprint) return "changed";
    if (!isAnswered(answer)) return "incomplete";
    if (exercise.kind === "code" && answer?.kind === "code") {
      return answer.code.trim() === exercise.starter.trim() ? "unanswered" : undefined;
    }
    return markAnswer(exercise, this.variantOf(task), answer, rules).verdict === "unreadable"
      ? "unreadable"
      : undefined;
  }

  private listUnfinished(list: HTMLElement): void {
    const items = this.tasks.flatMap((task) => {
      const trouble = this.troubleWith(task);
      if (!trouble) return [];
      // A link would replace the assignment in the address.
      const goTo = () => find(`#task-${task.place}`).focus();
      return element("li", {}, button(titleOf(task), goTo, { class: "quiet" }), say(`assignment.${trouble}`));
    });
    const lead = element("p", {}, say(items.length ? "assignment.unfinished" : "assignment.all_answered"));
    list.replaceChildren(lead, items.length ? element("ul", {}, ...items) : "");
  }
}

function titleOf({ place }: Task): string {
  return say("assignment.question", { place });
}
