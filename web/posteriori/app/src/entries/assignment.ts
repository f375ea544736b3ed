/** The student's page: reads the assignment from the address, and asks who is there before showing any answer. */

import { removedFrom, type Task, tasksOf } from "../features/assignment/course";
import { assignmentIn, linkProblem } from "../features/assignment/link";
import { Sheet } from "../features/assignment/sheet";
import { dueLabel, nameAndNumber, pointsLabel } from "../features/assignment/wording";
import { type Assignment, hasNumber, Refusal, type Student } from "../model/assignment/assignment";
import { type HandIn, LARGEST_HAND_IN, oneLine, readHandIn } from "../model/assignment/hand-in";
import { find } from "../platform/dom";
import { say } from "../platform/messages";
import { load, save } from "../platform/store";
import { warmUp } from "../runtime/warm-up";
import { filePicker } from "../widgets/dialog/dialog";

const LAST_STUDENT = "assignment/student";

function showStep(step: "returning" | "sign-in" | "sheet" | "problem"): void {
  for (const id of ["loading", "returning", "sign-in", "sheet", "problem"]) find(`#${id}`).hidden = id !== step;
}

function describe(assignment: Assignment, tasks: Task[]): void {
  document.title = `${assignment.title} · ${document.title}`;
  find("h1").textContent = assignment.title;
  const total = pointsLabel(tasks.reduce((sum, task) => sum + task.points, 0));
  find("#facts").textContent = [dueLabel(assignment), total].filter(Boolean).join(" · ");
  find("#instructions").textContent = assignment.instructions;
  find("#closed").hidden = assignment.feedback;
  const removed = removedFrom(assignment).join(", ");
  find("#removed").textContent = removed && say("assignment.removed", { exercises: removed });
}

function askWho(assignment: Assignment, tasks: Task[]): void {
  const [name, number] = [find<HTMLInputElement>("#name"), find<HTMLInputElement>("#number")];
  const complain = (reason: string) => {
    find("#sign-in-problem").textContent = say(`assignment.${reason}`);
  };
  const begin = (student: Student, handIn?: HandIn) => {
    save(LAST_STUDENT, student);
    const sheet = new Sheet(assignment, tasks, student);
    if (handIn) sheet.restore(handIn);
    showStep("sheet");
    sheet.show();
    find("#student").textContent = nameAndNumber(student);
    find("#student").focus();
    find("#erase").addEventListener("click", () => {
      if (!confirm(say("assignment.erase_confirm"))) return;
      sheet.erase();
      leave();
    });
    if (tasks.some(({ exercise }) => exercise.kind === "code")) warmUp();
  };

  find("#sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    const student = { name: oneLine(name.value), number: oneLine(number.value) };
    if (student.name && hasNumber(student)) return begin(student);
    complain(student.name ? "number_needed" : "name_needed");
    (student.name ? number : name).focus();
  });

  async function resume([file]: File[]): Promise<void> {
    try {
      if (!file || file.size > LARGEST_HAND_IN) throw new Refusal("too_large");
      const handIn = readHandIn(await file.text());
      if (handIn.assignment.id !== assignment.id) throw new Refusal("other_assignment");
      begin(handIn.student, handIn);
    } catch (error) {
      complain(`file_${error instanceof Refusal ? error.reason : "unreadable"}`);
    }
  }
  find("#sign-in .actions").append(filePicker(say("assignment.resume"), resume));

  const last = load<Student>(LAST_STUDENT);
  showStep(last ? "returning" : "sign-in");
  if (!last) return;
  find("#continue").textContent = say("assignment.continue_as", { ...last });
  find("#continue").addEventListener("click", () => begin(last));
  find("#someone-else").addEventListener("click", () => {
    showStep("sign-in");
    name.focus();
  });
}

function leave(): void {
  save(LAST_STUDENT, undefined);
  location.reload();
}

async function start(): Promise<void> {
  try {
    const assignment = await assignmentIn(location.hash);
    const tasks = await tasksOf(assignment);
    describe(assignment, tasks);
    askWho(assignment, tasks);
  } catch (error) {
    find("#problem").textContent = linkProblem(error);
    showStep("problem");
  }
}

find("#leave").addEventListener("click", leave);
// Another assignment's link reloads the page, but "Skip to content" must not cost the address its assignment.
addEventListener("hashchange", ({ oldURL }) => {
  if (location.hash.startsWith("#assignment=")) location.reload();
  else history.replaceState(null, "", oldURL);
});
void start();
