/** One student's exercises, the list of what is left to do, and the hand-in. */

import { type Assignment, normalisedNumber, type Student, variantFor } from "../../model/assignment/assignment";
import { type HandIn, LARGEST_HAND_IN, type Response, writeHandIn } from "../../model/assignment/hand-in";
import { markAnswer } from "../../model/exercise/marking";
import { isAnswered, type Work } from "../../model/exercise/work";
import { button, download, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { load, save, savedKeys } from "../../platform/store";
import { createExercise } from "../../widgets/exercise/mount";
import type { Task } from "./course";
import { fileName, pointsLabel } from "./wording";

export class Sheet {
  private readonly prefix: string;

  constructor(
    private readonly assignment: Assignment,
    private readonly tasks: Task[],
    private readonly student: Student,
  ) {
    this.prefix = `assignment/${assignment.id}/${normalisedNumber(student.number)}/`;
  }

  show(): void {
    const { feedback, solutions } = this.assignment;
    const widgets = this.tasks.map((task) => {
      const widget = createExercise(task.exercise, {
        key: this.prefix + task.exercise.id,
        variant: this.variantOf(task),
        feedback,
        solutions,
      });
      const heading = say("assignment.question", { place: task.place });
      const points = element("small", {}, pointsLabel(task.points));
      return element(
        "section",
        {},
        element("h2", { id: `task-${task.place}`, tabindex: -1 }, heading, " ", points),
        widget,
      );
    });
    find("#tasks").replaceChildren(...widgets);
    find("#tasks").addEventListener("work", () => this.listUnfinished());
    addEventListener("storage", () => this.listUnfinished());
    find("#download").addEventListener("click", () => this.handIn());
    this.listUnfinished();
  }

  /** Takes the answers of a hand-in file, as on another computer. Those already here are newer or as good, and stay. */
  restore({ responses }: HandIn): void {
    for (const task of this.tasks) {
      const response = responses.find(({ exercise }) => exercise === task.exercise.id);
      if (!response || this.workOn(task)?.answer) continue;
      const { exercise, ...work } = response;
      save(this.prefix + exercise, { ...work, variant: this.variantOf(task), solved: false } satisfies Work);
    }
  }

  erase(): void {
    for (const key of savedKeys(this.prefix)) save(key, undefined);
  }

  private variantOf(task: Task): number {
    return variantFor(this.assignment, this.student, task.exercise);
  }

  private workOn(task: Task): Work | undefined {
    return load<Work>(this.prefix + task.exercise.id);
  }

  /** Names a message, or is undefined when the answer is ready to hand in. It never says whether it is right. */
  private troubleWith(task: Task): string | undefined {
    const { exercise } = task;
    const { answer, fingerprint } = this.workOn(task) ?? {};
    if (answer?.kind === "number" && !isAnswered(answer) && answer.typed.join("").trim()) return "incomplete";
    if (!isAnswered(answer)) return "unanswered";
    if (fingerprint !== exercise.fingerprint) return "changed";
    if (exercise.kind === "code" && answer?.kind === "code") {
      return answer.code.trim() === exercise.starter.trim() ? "unanswered" : undefined;
    }
    return markAnswer(exercise, this.variantOf(task), answer).verdict === "unreadable" ? "unreadable" : undefined;
  }

  private listUnfinished(): void {
    const items = this.tasks.flatMap((task) => {
      const trouble = this.troubleWith(task);
      if (!trouble) return [];
      // A link would replace the assignment in the address.
      const goTo = () => find(`#task-${task.place}`).focus();
      const label = say("assignment.question", { place: task.place });
      return element("li", {}, button(label, goTo, { class: "quiet" }), say(`assignment.${trouble}`));
    });
    const lead = element("p", {}, say(items.length ? "assignment.unfinished" : "assignment.all_answered"));
    find("#unfinished").replaceChildren(lead, items.length ? element("ul", {}, ...items) : "");
    if (find("#downloaded").textContent) find("#downloaded").textContent = say("assignment.download_again");
  }

  private handIn(): void {
    const { assignment, student } = this;
    const responses = this.tasks.flatMap((task): Response[] => {
      const work = this.workOn(task);
      if (!work) return [];
      const { fingerprint, answer, attempts, hints, solutionSeen, scratch } = work;
      return [{ exercise: task.exercise.id, fingerprint, answer, attempts, hints, solutionSeen, scratch }];
    });
    const file = new Blob([writeHandIn({ assignment, student, savedAt: new Date().toISOString(), responses })]);
    const name = fileName([assignment.title, student.name, normalisedNumber(student.number)], "json");
    const fits = file.size <= LARGEST_HAND_IN;
    if (fits) download(name, file, "application/json");
    find("#downloaded").textContent = fits ? say("assignment.downloaded", { name }) : say("assignment.too_long");
  }
}
