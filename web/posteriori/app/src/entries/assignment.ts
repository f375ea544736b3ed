/** The student's page: reads the assignment from the address, and asks who is there before showing any answer. */

import { removedFrom, type Task, tasksOf } from "../features/assignment/course";
import { assignmentIn, linkProblem } from "../features/assignment/link";
import { resumeButtons } from "../features/assignment/resuming";
import { sendingPanel } from "../features/assignment/sending";
import { Sheet } from "../features/assignment/sheet";
import { type Arrival, askWho, copyAnswers, isOwnHandIn } from "../features/assignment/sign-in";
import { dueLabel, nameAndNumber, pointsLabel } from "../features/assignment/wording";
import { startFiles } from "../features/files/start";
import { signIn } from "../features/work/owners";
import { type Assignment, hasNumber, LIMITS, type Student, variantFor } from "../model/assignment/assignment";
import {
  ANSWERS,
  drawerOf,
  isSameNumber,
  isSameStudent,
  LAST_STUDENT,
  movedTo,
  nameKey,
} from "../model/assignment/drawer";
import { type HandIn, oneLine } from "../model/assignment/hand-in";
import { noteCopied, noteRenamed, sortedByOwner } from "../model/assignment/originals";
import { element, find } from "../platform/dom";
import { say } from "../platform/messages";
import { announce, browserStore, hasUnsavedWork, load, save, savedKeys } from "../platform/store";
import { warmUp } from "../runtime/warm-up";
import { actions, openDialog, statusLine } from "../widgets/dialog/dialog";
import { asking } from "../widgets/exercise/disputes";

function showStep(step: "sign-in" | "sheet" | "problem"): void {
  for (const id of ["loading", "sign-in", "sheet", "problem"]) find(`#${id}`).hidden = id !== step;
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

async function begin(assignment: Assignment, tasks: Task[], { student, nameless, handIn }: Arrival): Promise<void> {
  let sheet = new Sheet(assignment, tasks, student, browserStore);
  const status = find("#loaded");
  const tell = (message: string) => status.replaceChildren(message);

  function show(): void {
    signIn(sheet.student);
    showStep("sheet");
    sheet.show(find("#tasks"), find("#unfinished"));
    find("#student").textContent = nameAndNumber(sheet.student);
    find("#student").focus();
  }

  async function takeIn(file: HandIn): Promise<void> {
    tell(say((await sheet.takeIn(file)) ? "assignment.loaded" : "assignment.not_taken"));
    announce();
  }

  async function rename(renamed: Student): Promise<void> {
    const [before, keepsNumber] = [sheet.student, isSameNumber(renamed, sheet.student)];
    // An answer to figures that went with the old number stays with that number.
    const fits = ({ exercise }: Task) =>
      variantFor(assignment, before, exercise) === variantFor(assignment, renamed, exercise);
    const fitting = tasks.filter(fits).map(({ exercise }) => drawerOf(assignment.id, before) + exercise.id);
    const own = isSameStudent(renamed, before) ? [] : answersUnder(before);
    const keys = own.filter((key) => keepsNumber || fitting.includes(key));
    if (keepsNumber) for (const key of originalsOf(before)) noteRenamed(key, renamed);
    else tell(keys.length < own.length && !tasks.every(fits) ? say("assignment.new_figures") : "");
    sheet = new Sheet(assignment, tasks, renamed, browserStore);
    for (const key of await copyAnswers(keys, renamed, asking("name", sheet.shown))) save(key, undefined);
    show();
    find("#tasks").dispatchEvent(new Event("work"));
  }

  startFiles();
  for (const key of await copyAnswers(nameless, student, asking("name", sheet.shown))) noteCopied(key, student);
  show();
  const resume = async (file: HandIn) => ((await isOwnHandIn(file, sheet.student, status)) ? takeIn(file) : undefined);
  find("#resume").append(...resumeButtons(assignment, resume, tell));
  find("#sending").append(sendingPanel(() => sheet.handIn(), find("#tasks")));
  find("#rename").addEventListener("click", () => askForName(sheet.student, rename));
  find("#erase").addEventListener("click", () => erase(assignment, sheet.student));
  if (tasks.some(({ exercise }) => exercise.kind === "code")) warmUp();
  if (handIn) await takeIn(handIn);
}

function answersUnder(student: Student): string[] {
  return sortedByOwner(savedKeys(ANSWERS), student).own;
}

function originalsOf(student: Student): string[] {
  return sortedByOwner(savedKeys(ANSWERS), student).originals;
}

function askForName(student: Student, rename: (student: Student) => void): void {
  const name = element("input", { value: student.name, maxlength: LIMITS.name, autocomplete: "off", autofocus: true });
  const number = element("input", { value: student.number, maxlength: LIMITS.number, autocomplete: "off" });
  const status = statusLine();
  const fields = [
    element("label", { class: "form-field" }, say("assignment.name"), name),
    element("label", { class: "form-field" }, say("assignment.number"), number),
    element("p", { class: "fine-print" }, say("assignment.number_changes_figures")),
  ];
  const submit = element("button", { class: "primary" }, say("assignment.rename_save"));
  const form = element("form", { class: "coursework" }, ...fields, status, actions(submit));
  const dialog = openDialog(say("assignment.rename"), form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const renamed = { name: oneLine(name.value), number: oneLine(number.value) };
    const isTaken = nameKey(renamed) !== nameKey(student) && answersUnder(renamed).length > 0;
    const problem = !renamed.name ? "name_needed" : !hasNumber(renamed) ? "number_needed" : isTaken && "rename_taken";
    if (problem) status.textContent = say(`assignment.${problem}`);
    else {
      dialog.close();
      rename(renamed);
    }
  });
}

function erase(assignment: Assignment, student: Student): void {
  if (!confirm(say("assignment.erase_confirm"))) return;
  const drawer = drawerOf(assignment.id, student);
  const originals = originalsOf(student).filter((key) => movedTo(student, key).startsWith(drawer));
  for (const key of [...savedKeys(drawer), ...originals]) save(key, undefined);
  if (isSameStudent(load<Student>(LAST_STUDENT) ?? student, student)) save(LAST_STUDENT, undefined);
  location.reload();
}

async function start(): Promise<void> {
  try {
    const assignment = await assignmentIn(location.hash);
    const tasks = await tasksOf(assignment);
    describe(assignment, tasks);
    askWho(assignment, (arrival) => begin(assignment, tasks, arrival));
    showStep("sign-in");
  } catch (error) {
    find("#problem").textContent = linkProblem(error);
    showStep("problem");
  }
}

signIn(undefined);
find("#leave").addEventListener("click", () => location.reload());
// Another assignment's link reloads the page, but "Skip to content" must not cost the address its assignment.
addEventListener("hashchange", ({ oldURL }) => {
  if (location.hash.startsWith("#assignment=")) location.reload();
  else history.replaceState(null, "", oldURL);
});
// The Back button must not bring one student's sheet before the next.
addEventListener("pageshow", ({ persisted }) => persisted && !hasUnsavedWork() && location.reload());
void start();
