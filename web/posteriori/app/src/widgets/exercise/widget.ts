/** One exercise on a page: the answer, its feedback, hints and solution, and new numbers. */

import { type Answer, fill, type PageExercise } from "../../model/exercise/data";
import { Keeper } from "../../model/exercise/keeper";
import { keysOfSlips, type Mark, markAnswer, markCode, type Verdict } from "../../model/exercise/marking";
import { prepareToRun, runAlone } from "../../model/exercise/run-code";
import {
  blankWork,
  hasContent,
  isAnswered,
  type Work,
  withAnswer,
  withAttempt,
  withJudgement,
  withNumbers,
  withScratch,
} from "../../model/exercise/work";
import type { Ask } from "../../model/merging";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { savesData } from "../../platform/site";
import { browserStore, type Store } from "../../platform/store";
import { python } from "../../runtime/python";
import type { Cell } from "../cell/cell";
import { showWaiting } from "../status/status";
import { explain, hintOf, rereading, solutionOf } from "./feedback";
import { choiceForm, codeForm, type Form, privateCell, writtenForm } from "./form";
import { nameMathsFields } from "./maths-labels";
import { numberForm } from "./number-form";
import { proofForm } from "./proof-form";

export interface Settings {
  /** The store's key for this exercise's `Work`. */
  key: string;
  /** This browser's, unless given. */
  store?: Store;
  /** Fixes the variant. Without it the student can ask for new numbers. */
  variant?: number;
  /** Saved with each answer, to say what it was given to. */
  figures?: string;
  /** Closed, a check says only whether the answer could be read. */
  feedback: boolean;
  solutions: boolean;
  /** Open unless false. */
  hints?: boolean;
  /** A wrong answer gets a link to the passage to reread, as is needed away from the lesson. */
  passages?: boolean;
}

const FORMS = { number: numberForm, choice: choiceForm, code: codeForm, written: writtenForm, proof: proofForm };

/** `host` holds the exercise's markup for `settings.variant`, or else the first. It fires "work", which bubbles, after each save. */
export class Widget {
  private form!: Form;
  private readonly keeper: Keeper;
  /** What the form holds before anything is typed. */
  private untouched!: Answer;
  private scratch?: Cell;
  private shownVariant: number;
  private isChecking = false;
  private isRestoring = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly exercise: () => Promise<PageExercise>,
    private readonly settings: Settings,
  ) {
    this.shownVariant = settings.variant ?? 0;
    const blank = blankWork(this.fingerprint, this.shownVariant);
    const page = { ask: this.ask, replaced: () => this.restore() };
    this.keeper = new Keeper(settings.store ?? browserStore, settings.key, blank, page);
    this.connect();
    this.restore();
  }

  private get work(): Work {
    return this.keeper.work;
  }

  private get fingerprint(): string {
    return this.root.dataset.fingerprint ?? "";
  }

  private get wantedVariant(): number {
    return this.settings.variant ?? this.work.variant;
  }

  private readonly ask: Ask = async (disputes) => {
    const { asking, shownWork } = await import("./disputes");
    const exercise = await this.exercise().catch(() => undefined);
    const title = say("exercise.exercise", { id: this.root.dataset.number ?? "" });
    return asking("tab", (dispute) => shownWork(dispute, title, exercise))(disputes);
  };

  private get root(): HTMLElement {
    return find(".exercise", this.host);
  }

  private part(name: string): HTMLElement {
    return find(`[data-testid="${name}"]`, this.host);
  }

  private connect(): void {
    const actions: Record<string, (exercise: PageExercise) => unknown> = {
      check: (exercise) => this.check(exercise),
      hint: (exercise) => this.help(exercise),
      "new-numbers": (exercise) => this.changeNumbers(exercise, (this.shownVariant % exercise.practised) + 1),
      "first-numbers": (exercise) => this.changeNumbers(exercise, 0),
      "in-python": (exercise) => this.toggleScratch(exercise),
    };
    for (const [name, action] of Object.entries(actions)) {
      this.host.querySelector(`[data-testid="${name}"]`)?.addEventListener("click", () => this.withExercise(action));
    }
    nameMathsFields(this.root);
    this.scratch = undefined;
    this.form = FORMS[this.root.dataset.kind as keyof typeof FORMS](this.root, {
      changed: () => this.answerChanged(),
      submitted: () => this.part("check").click(),
      announce: (text) => this.announce(text),
    });
    this.untouched = this.form.read();
    const opens = this.root.dataset.kind === "written" ? this.settings.solutions : this.settings.feedback;
    if (!opens) this.part("check").textContent = say("exercise.save");
  }

  private async withExercise(action: (exercise: PageExercise) => unknown): Promise<void> {
    const exercise = await this.exercise().catch(() => this.tell(undefined, say("exercise.not_loaded")));
    if (exercise) await action(exercise);
  }

  private restore(): void {
    const isOtherVariant = this.wantedVariant !== this.shownVariant;
    if (!isOtherVariant) this.draw();
    if (isOtherVariant || this.work.hints || this.work.solutionSeen) {
      this.withExercise((exercise) => this.draw(exercise));
    }
    this.host.dispatchEvent(new Event("work", { bubbles: true }));
  }

  /** Brings the page into line with `work`. Another variant, hints and the solution need `exercise`. */
  private draw(exercise?: PageExercise): void {
    const variant = exercise?.variants[this.wantedVariant] ? this.wantedVariant : 0;
    if (exercise && variant !== this.shownVariant) {
      this.shownVariant = variant;
      this.host.innerHTML = fill(exercise.markup, exercise.variants[variant]?.values ?? []);
      this.connect();
    }
    const { answer, scratch, fingerprint } = this.work;
    // Positions mean nothing once the options or steps have changed. What was typed is always shown.
    const isMeaningless = fingerprint !== this.fingerprint && (answer?.kind === "choice" || answer?.kind === "proof");
    const shown = answer && !isMeaningless ? answer : this.untouched;
    this.isRestoring = true;
    if (JSON.stringify(shown) !== JSON.stringify(this.form.read())) {
      this.form.write(shown);
      this.answerChanged();
    }
    if (this.scratch && scratch && this.scratch.code !== scratch) this.scratch.code = scratch;
    this.isRestoring = false;
    if (exercise) this.drawHelp(exercise);
    this.drawButtons();
  }

  private drawHelp(exercise: PageExercise): void {
    const panels = exercise.hints
      .slice(0, this.work.hints)
      .map((_, index) => hintOf(exercise, this.shownVariant, index));
    if (this.work.solutionSeen && this.settings.solutions) panels.push(solutionOf(exercise, this.shownVariant));
    this.part("help").replaceChildren(...panels);
  }

  private drawButtons(): void {
    const hint = this.part("hint");
    const count = Number(hint.dataset.count);
    const number = this.work.hints + 1;
    hint.textContent = this.hasHintToGive()
      ? say("exercise.next_hint", { number, count })
      : say("exercise.show_solution");
    hint.hidden = !this.hasHintToGive() && (this.work.solutionSeen || !this.settings.solutions);
    const isFixed = this.settings.variant !== undefined;
    this.host.querySelector("[data-testid='new-numbers']")?.toggleAttribute("hidden", isFixed);
    this.host.querySelector("[data-testid='first-numbers']")?.toggleAttribute("hidden", isFixed || !this.shownVariant);
    find(".exercise-changed", this.root).hidden =
      !hasContent(this.work.answer) || this.work.fingerprint === this.fingerprint;
    find(".exercise-solved", this.root).hidden = !(this.work.solved && this.settings.feedback);
  }

  /** Whoever has just answered rightly may go straight to the solution. */
  private hasHintToGive(): boolean {
    const isDone = this.work.solutionSeen || this.part("feedback").dataset.verdict === "right";
    return !isDone && this.settings.hints !== false && this.work.hints < Number(this.part("hint").dataset.count);
  }

  /** The work, with an answer to the figures on show. */
  private answered(answer: Answer | undefined): Work {
    const work = withAnswer(this.work, answer, this.fingerprint, this.shownVariant);
    return work === this.work ? work : { ...work, figures: this.settings.figures };
  }

  private update(work: Work): void {
    void this.keeper.keep(work);
    this.drawButtons();
    this.host.dispatchEvent(new Event("work", { bubbles: true }));
  }

  private answerChanged(): void {
    // Advice stays in view while the student acts on it, but a verdict belongs to the answer that earned it.
    const feedback = this.part("feedback");
    if (!feedback.classList.contains("advice") && !this.isChecking) feedback.replaceChildren();
    delete feedback.dataset.verdict;
    if (this.isRestoring) return;
    this.update(this.answered(this.form.read()));
    if (this.root.dataset.kind === "code" && !savesData()) prepareToRun();
  }

  private async check(exercise: PageExercise): Promise<void> {
    if (this.isChecking) return;
    const answer = this.form.read();
    const mark = await this.mark(exercise, answer);
    if (!mark) return;
    // Code can be edited while Python loads, and the verdict must be about what is on show.
    if (JSON.stringify(answer) !== JSON.stringify(this.form.read())) return this.check(exercise);
    const reasons = () => explain(exercise, this.shownVariant, mark);
    if (mark.verdict === "unreadable") return this.tell(mark.verdict, ...reasons());
    const told: Mark = this.settings.feedback ? mark : { verdict: "ungraded", slips: [] };
    this.update(withAttempt(this.answered(answer), told.verdict, keysOfSlips(exercise, told)));
    if (mark.verdict === "ungraded" && this.settings.solutions) return this.askForJudgement(exercise);
    if (mark.verdict === "ungraded" || !this.settings.feedback) return this.tell(undefined, say("exercise.saved"));

    const needsVariant =
      exercise.kind === "number" && exercise.practised && exercise.variants[this.shownVariant]?.followUp;
    if (mark.verdict === "right" && needsVariant && this.settings.variant === undefined) {
      const offer = button(say("exercise.new_numbers"), () => this.changeNumbers(exercise, 1));
      this.tell("right", element("p", {}, say("exercise.follow_up")), element("div", { class: "exercise-bar" }, offer));
    } else this.tell(mark.verdict, ...reasons());
    if (mark.verdict !== "right") {
      if (this.settings.passages) this.part("feedback").append(rereading(exercise, mark.slips[0]) || "");
      return;
    }
    if (exercise.kind === "proof" && this.settings.solutions) this.update({ ...this.work, solutionSeen: true });
    this.drawHelp(exercise);
  }

  /** Undefined when the check could not be finished, which the student is told. */
  private async mark(exercise: PageExercise, answer: Answer): Promise<Mark | undefined> {
    if (exercise.kind !== "code" || answer.kind !== "code" || !isAnswered(answer)) {
      return markAnswer(exercise, this.shownVariant, answer);
    }
    const waiting = element("div", { class: "cell-status", "aria-hidden": "true" });
    this.tell(undefined, waiting, element("span", { class: "visually-hidden" }, say("exercise.checking")));
    const stopWaiting = showWaiting(waiting, say("exercise.checking"));
    this.isChecking = true;
    try {
      return markCode(exercise, await runAlone(exercise, answer.code));
    } catch (reason) {
      this.tell(undefined, (reason as Error).message);
      return undefined;
    } finally {
      this.isChecking = false;
      stopWaiting();
    }
  }

  private askForJudgement(exercise: PageExercise): void {
    const judge = (solved: boolean) => () => {
      this.tell(solved ? "right" : "wrong", solved ? "" : say("exercise.rewrite"));
      this.update(withJudgement(this.work, solved));
      this.part(solved ? "check" : "answer").focus();
    };
    const choices = [button(say("exercise.judge_yes"), judge(true)), button(say("exercise.judge_no"), judge(false))];
    this.tell(
      undefined,
      element("p", {}, say("exercise.judge")),
      element("div", { class: "exercise-bar" }, ...choices),
    );
    this.update({ ...this.work, solutionSeen: true });
    this.drawHelp(exercise);
  }

  private help(exercise: PageExercise): void {
    this.update({ ...this.work, ...(this.hasHintToGive() ? { hints: this.work.hints + 1 } : { solutionSeen: true }) });
    this.drawHelp(exercise);
    find(":scope > :last-child", this.part("help")).focus();
  }

  private changeNumbers(exercise: PageExercise, variant: number): void {
    const wasOpen = this.host.querySelector(".exercise-scratch:not([hidden])");
    this.update(withNumbers(this.work, exercise, variant));
    this.draw(exercise);
    if (wasOpen && !this.scratch) this.toggleScratch(exercise);
    // With the focus on the prompt, the new figures are read out and the answer is one Tab away.
    find(".exercise-prompt", this.root).focus();
  }

  private toggleScratch(exercise: PageExercise): void {
    const container = find(".exercise-scratch", this.root);
    container.hidden = !container.hidden;
    this.part("in-python").setAttribute("aria-expanded", String(!container.hidden));
    if (this.scratch) return;
    container.append(find<HTMLTemplateElement>("template", container).content);
    const cell = privateCell(container);
    const givens = exercise.variants[this.shownVariant]?.givens;
    cell.code = this.work.scratch ?? `${givens}\n# ${say("exercise.in_python_comment")}\n`;
    cell.addEventListener("edit", () => this.isRestoring || this.update(withScratch(this.work, cell.code)));
    this.scratch = cell;
    python.start();
  }

  private tell(verdict: Exclude<Verdict, "ungraded"> | undefined, ...content: (Node | string)[]): undefined {
    const feedback = this.part("feedback");
    const headline =
      verdict && verdict !== "unreadable" ? [element("strong", {}, say(`exercise.${verdict}`)), " "] : [];
    feedback.replaceChildren(...headline, ...content);
    feedback.classList.toggle("advice", verdict === "wrong" || verdict === "mistake");
    if (verdict) feedback.dataset.verdict = verdict;
    else delete feedback.dataset.verdict;
  }

  private announce(text: string): void {
    find(".exercise-announcer", this.root).textContent = text;
  }
}
