/** A finished mock exam: its score, and each question with the answer, the reasons and the solution. */
import type { Exercise } from "../../model/exercise/data";
import type { Mark } from "../../model/exercise/marking";
import { runAlone } from "../../model/exercise/run-code";
import { hasContent } from "../../model/exercise/work";
import { hasChanged, markQuestion, record, scoreOfExam, verdictOn } from "../../model/practice/exam";
import type { Item, Sitting } from "../../model/practice/records";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions } from "../../widgets/dialog/dialog";
import { explain, rereading, solutionOf, textOf } from "../../widgets/exercise/feedback";
import { answerGiven, answerKey, inset, question } from "../../widgets/exercise/paper";
import { showWaiting } from "../../widgets/status/status";
import { diary, exerciseById, numbered } from "./course";

export async function resultsView(exam: Sitting): Promise<Node> {
  const items = diary.itemsOf(exam);
  const exercises = await Promise.all(items.map(({ exercise }) => exerciseById(exercise)));
  const score = element("h2", { "data-testid": "score" });
  const waiting = element("p");
  const showScore = () => {
    score.textContent = say("practice.score", scoreOfExam(diary, exam));
    const open = items.map((item, at) => !verdictOn(diary, exam, item) && at + 1);
    const places = open.filter(Boolean).join(", ");
    waiting.textContent = places ? say("practice.not_counted", { places }) : say("practice.results_lead");
  };
  const results = items.map((item, at) => new Result(exam, item, exercises[at] as Exercise, showScore));
  // Code comes last and one at a time, since each answer takes a Python of its own.
  void (async () => {
    for (const result of [...results].sort((one, other) => Number(one.isCode) - Number(other.isCode)))
      await result.show();
  })();
  showScore();
  return element(
    "div",
    {},
    element("section", { class: "card", role: "status" }, score, waiting),
    numbered(
      "h3",
      results.map(({ root }) => root),
    ),
    actions(element("a", { class: "button", href: "#exam" }, say("practice.new_exam"))),
  );
}

class Result {
  readonly root: HTMLElement;
  readonly isCode: boolean;
  private readonly feedback = element("div", { class: "exercise-feedback", "data-testid": "feedback", tabindex: -1 });
  private readonly solution = element("details", {}, element("summary", {}, say("exercise.show_solution")));

  constructor(
    private readonly exam: Sitting,
    private readonly item: Item,
    private readonly exercise: Exercise,
    private readonly marked: () => void,
  ) {
    const { variant } = item;
    const answer = diary.workOn(exam, item)?.answer;
    const name = element("span", { class: "exercise-id" }, say("exercise.exercise", { id: exercise.number }));
    const title = element("strong", {}, textOf(exercise, variant, exercise.title, "span"));
    const isShort = exercise.kind === "number" || exercise.kind === "choice";
    this.isCode = exercise.kind === "code";
    this.solution.append(element("div", { class: "exercise-help" }, solutionOf(exercise, variant)));
    this.root = element(
      "div",
      { class: "exercise", "data-testid": "result", "data-exercise": exercise.id },
      element("p", { class: "exercise-head" }, element("span", {}, name, title)),
      question(exercise, variant),
      answer && hasContent(answer) && inset(say("exercise.answer"), answerGiven(exercise, variant, answer)),
      isShort && inset(say("practice.expected"), answerKey(exercise, variant)),
      this.feedback,
      this.solution,
    );
  }

  /** Code that has been marked before is run again only if she asks why it failed. */
  async show(runsAgain = false): Promise<void> {
    const work = diary.workOn(this.exam, this.item);
    if (hasChanged(work, this.exercise)) return this.tell(say("practice.changed"));
    if (this.isCode && hasContent(work?.answer) && this.verdict && !runsAgain) {
      return this.tell(this.verdict !== "right" && this.retry("practice.why"));
    }
    const waiting = element("div", { class: "cell-status" });
    this.feedback.replaceChildren(waiting);
    const stopWaiting = showWaiting(waiting, say("exercise.checking"));
    try {
      const mark = await markQuestion(diary, this.exam, this.item, this.exercise, runAlone);
      if (!this.verdict) this.askForJudgement();
      else this.tell(...(hasContent(work?.answer) ? this.reasons(mark) : [say("practice.blank")]), this.passage(mark));
    } catch (reason) {
      this.tell((reason as Error).message, this.retry("practice.try_again"));
    } finally {
      stopWaiting();
    }
  }

  private get verdict() {
    return verdictOn(diary, this.exam, this.item);
  }

  /** A lesson's words would tell her to choose a reading, or to take a hint and try again. */
  private reasons(mark: Mark): Node[] {
    const isBare = ({ verdict, note }: Mark) => verdict === "wrong" && !note;
    if ((mark.fields ?? [mark]).every(isBare)) return [];
    const noted = (field: Mark, key: string) => ({ ...field, note: { key, values: {} } });
    const fields = mark.fields?.map((field) =>
      field.isAmbiguous ? noted(field, "practice.two_ways") : isBare(field) ? noted(field, "practice.wrong") : field,
    );
    return explain(this.exercise, this.item.variant, { ...mark, fields });
  }

  private passage(mark?: Mark): Node | false {
    return this.verdict !== "right" && rereading(this.exercise, mark?.slips[0]);
  }

  private retry(label: string): Node {
    return actions(button(say(label), () => this.show(true)));
  }

  private askForJudgement(): void {
    const judging = (isRight: boolean) => () => {
      record(diary, this.exam, this.item, isRight ? "right" : "wrong");
      this.tell(this.passage());
      this.feedback.focus();
    };
    const choices = [button(say("exercise.judge_yes"), judging(true)), button(say("practice.no"), judging(false))];
    this.solution.open = true;
    this.tell(element("p", {}, say("exercise.judge")), actions(...choices));
  }

  private tell(...content: (Node | string | false)[]): void {
    const { verdict = "ungraded" } = this;
    const headline = say(verdict === "right" ? "exercise.right" : "practice.wrong");
    const parts = [verdict !== "ungraded" && element("strong", {}, headline), " ", ...content];
    this.feedback.replaceChildren(...parts.filter((part) => part !== false));
    this.feedback.dataset.verdict = verdict;
    this.marked();
  }
}
