/** Worksheets and the key. They are laid out in #paper, which print shows in place of the page. */
import { type Assignment, type Student, variantFor } from "../../model/assignment/assignment";
import { Markbook } from "../../model/marking/markbook";
import { element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { textOf } from "../../widgets/exercise/feedback";
import { answerKey, asTyped, blanks, question } from "../../widgets/exercise/paper";
import { catchUp, type Task, tasksOf } from "../assignment/course";
import { dueLabel, nameAndNumber, pointsLabel } from "../assignment/wording";

export type Printout = "worksheets" | "key" | "worked-key";

export async function print(printout: Printout, assignment: Assignment, students: Student[]): Promise<void> {
  await catchUp();
  const tasks = await tasksOf(assignment);
  const fingerprints = tasks.map(({ exercise: { id, fingerprint } }) => [id, fingerprint]);
  if (printout === "worksheets") new Markbook(assignment).printed = Object.fromEntries(fingerprints);
  const pages =
    printout === "worksheets"
      ? students.map((student) => worksheet(assignment, tasks, student))
      : [key(assignment, tasks, students, printout === "worked-key")];
  const paper = find("#paper");
  paper.replaceChildren(...pages);
  // Hidden on screen, the formulas would not ask for their fonts until too late.
  if (paper.querySelector(".katex")) await Promise.allSettled([...document.fonts].map((font) => font.load()));
  window.print();
}

function worksheet(assignment: Assignment, tasks: Task[], student: Student): HTMLElement {
  const questions = tasks.map((task) => {
    const variant = variantFor(assignment, student, task.exercise);
    return element(
      "section",
      {},
      heading(task, student),
      question(task.exercise, variant),
      blanks(task.exercise, variant),
    );
  });
  return element(
    "article",
    { "data-testid": "worksheet" },
    element("h2", {}, assignment.title),
    element(
      "p",
      { class: "addressee" },
      element("strong", {}, nameAndNumber(student)),
      element("span", {}, dueLabel(assignment)),
    ),
    asTyped(assignment.instructions),
    ...questions,
  );
}

/** What is the same for everybody comes once, and then each student's own answers. */
function key(assignment: Assignment, tasks: Task[], students: Student[], isWorked: boolean): HTMLElement {
  const { printed } = new Markbook(assignment);
  const hasChanged = ({ exercise: { id, fingerprint } }: Task) => (printed[id] ?? fingerprint) !== fingerprint;
  const places = tasks
    .filter(hasChanged)
    .map(({ place }) => place)
    .join(", ");
  const entry = (task: Task, variant: number) => {
    const { exercise } = task;
    const hasWorking = isWorked && exercise.kind !== "written" && exercise.kind !== "code";
    const working = hasWorking && textOf(exercise, variant, exercise.solution);
    const givens = exercise.variants[variant]?.givens.trim().replaceAll("\n", ", ");
    const figures = hasChanged(task) && givens ? element("small", {}, givens) : undefined;
    const answer = element("div", {}, answerKey(exercise, variant), figures, working);
    return element("div", { class: "key-entry" }, element("strong", {}, `${task.place}.`), answer);
  };
  const block = (title: string, entries: HTMLElement[], layout = "") =>
    entries.length > 0 &&
    element("section", {}, element("h3", {}, title), element("div", { class: layout }, ...entries));
  const common = tasks.filter(({ exercise }) => exercise.variants.length === 1);
  const varied = tasks.filter((task) => !common.includes(task));
  return element(
    "article",
    { "data-testid": "key" },
    element("h2", {}, say("teacher.key_title", { title: assignment.title })),
    places ? element("p", { class: "alert" }, say("teacher.changed_since_printing", { places })) : undefined,
    block(
      say("teacher.for_everybody"),
      common.map((task) => entry(task, 0)),
    ),
    ...students.map((student) =>
      block(
        nameAndNumber(student),
        varied.map((task) => entry(task, variantFor(assignment, student, task.exercise))),
        isWorked ? "" : "key-line",
      ),
    ),
  );
}

/** It repeats the name, so that loose pages find their owner. */
function heading({ place, points }: Task, student: Student): HTMLElement {
  return element(
    "h3",
    {},
    say("assignment.question", { place }),
    " ",
    element("small", {}, pointsLabel(points)),
    element("small", { class: "owner" }, student.name),
  );
}
