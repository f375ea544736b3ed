/** Setting a mock exam, and sitting it. */
import { markAnswer } from "../../model/exercise/marking";
import { isAnswered } from "../../model/exercise/work";
import { finish, scoreOfExam, startExam } from "../../model/practice/exam";
import type { Item, Sitting } from "../../model/practice/records";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, openDialog } from "../../widgets/dialog/dialog";
import { dateOf, diary, exerciseById, fromTemplate, questionsOf } from "./course";
import { resultsView } from "./results";

/** `id` is that of an exam. Without a known one, the view is the form for a new exam. */
export function examView(redraw: () => void, id?: string): Promise<Node> | Node {
  const exam = diary.sittings("exam").find((each) => each.id === id);
  if (!exam) return setting();
  return exam.finishedAt ? resultsView(exam) : sitting(exam, redraw);
}

/** Links to the finished exams, with their scores, or to the others. */
export function examList(isFinished: boolean): HTMLElement | "" {
  const exams = diary.sittings("exam").filter(({ finishedAt }) => !!finishedAt === isFinished);
  const items = exams.map((exam) => {
    const link = element("a", { href: `#exam/${exam.id}` }, say("practice.exam_of", { date: dateOf(exam.startedAt) }));
    return element("li", {}, link, isFinished && ` · ${say("practice.score", scoreOfExam(diary, exam))}`);
  });
  if (items.length === 0) return "";
  const heading = isFinished ? "practice.your_exams" : "practice.exam_waiting";
  return element("section", { class: "card" }, element("h2", {}, say(heading)), element("ul", {}, ...items));
}

function setting(): Node {
  const view = fromTemplate("exam-form");
  const form = find<HTMLFormElement>("form", view);
  const begun = new Set([...diary.memories().keys()].map((id) => diary.exercises.get(id)?.lesson));
  const boxes = [...form.querySelectorAll<HTMLInputElement>("[name=lesson]")];
  for (const box of boxes) box.checked = begun.has(box.value);
  for (const toggle of form.querySelectorAll<HTMLElement>("[data-tick]")) {
    toggle.addEventListener("click", () => {
      for (const box of boxes) box.checked = toggle.dataset.tick === "all";
    });
  }
  let started: Sitting | undefined;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const lessons = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    if (lessons.length === 0) {
      find(".alert", form).textContent = say("practice.choose_lessons");
      return;
    }
    // The form stays on show while the questions download, and a second tap must not start a second exam.
    started ??= startExam(diary, lessons, Number(new FormData(form).get("size")));
    location.hash = `exam/${started.id}`;
  });
  view.prepend(examList(false));
  view.append(examList(true));
  return view;
}

async function sitting(exam: Sitting, redraw: () => void): Promise<Node> {
  const items = diary.itemsOf(exam);
  const exercises = await Promise.all(items.map(({ exercise }) => exerciseById(exercise)));

  function troubleWith(item: Item, at: number): "blanks" | "unreadable" | undefined {
    const [answer, exercise] = [diary.workOn(exam, item)?.answer, exercises[at]];
    if (!isAnswered(answer)) return "blanks";
    const isUnread = exercise?.kind === "number" && markAnswer(exercise, item.variant, answer).verdict === "unreadable";
    return isUnread ? "unreadable" : undefined;
  }

  function handIn(): void {
    const troubles = items.map(troubleWith);
    const warnings = ["blanks", "unreadable"].flatMap((kind) => {
      const places = troubles.flatMap((trouble, at) => (trouble === kind ? at + 1 : [])).join(", ");
      return places ? say(`practice.${kind}`, { places }) : [];
    });
    confirming(say("practice.finish"), warnings.join(" ") || say("practice.no_way_back"), () => {
      finish(diary, exam);
      redraw();
    });
  }

  function discard(): void {
    confirming(say("practice.discard"), say("practice.discard_warning"), () => {
      diary.remove(exam);
      location.hash = "exam";
    });
  }

  return element(
    "div",
    {},
    element("p", {}, say("practice.exam_lead")),
    await questionsOf(exam),
    actions(
      button(say("practice.finish"), handIn, { class: "primary" }),
      button(say("practice.discard"), discard, { class: "quiet" }),
    ),
  );
}

function confirming(action: string, warning: string, then: () => void): void {
  const confirm = () => {
    dialog.close();
    then();
  };
  const choices = [button(action, confirm, { class: "primary" }), button(say("dialog.cancel"), () => dialog.close())];
  const dialog = openDialog(action, element("p", {}, warning), actions(...choices));
}
