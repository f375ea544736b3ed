/** The teacher's page: one assignment at a time, in one of four steps. The address holds both, as #STEP/ID. */

import { askForLink, openAssignmentOf } from "../features/teacher/adopt";
import { ClassListForm } from "../features/teacher/class-list-form";
import { Composer } from "../features/teacher/compose";
import { Desk } from "../features/teacher/desk";
import { type Printout, print } from "../features/teacher/print";
import { Semester } from "../features/teacher/semester";
import type { Assignment } from "../model/assignment/assignment";
import { Markbook } from "../model/marking/markbook";
import {
  ASSIGNMENTS,
  deleteAssignment,
  MARKING,
  newAssignment,
  saveAssignment,
  savedAssignment,
  savedAssignments,
} from "../model/marking/shelf";
import { openAnnex } from "../platform/annex";
import { element, find } from "../platform/dom";
import { say } from "../platform/messages";
import { watch } from "../platform/store";
import { onDemand } from "../widgets/dialog/dialog";

const STEPS = ["set", "mark", "print", "semester"];
/** Another tab saves a class's marks one student at a time. */
const SETTLING_MS = 100;
const picker = find<HTMLSelectElement>("#assignment");
const [firstStep = "", firstId = ""] = location.hash.slice(1).split("/");
let step = STEPS.includes(firstStep) ? firstStep : "set";
let current = savedAssignment(firstId)?.value ?? savedAssignments()[0] ?? newAssignment();

const classList = new ClassListForm(() => drawStep());
const desk = new Desk(classList, (files) => openAssignmentOf(files, open));
const semester = new Semester();
const composer = new Composer((edited) => {
  current = edited;
  drawPicker();
});

function open(assignment: Assignment, atStep = step): void {
  // A list given before any assignment was open is meant for the one that opens next.
  if (current.id !== assignment.id && !savedAssignment(current.id)) {
    new Markbook(current).lendList(new Markbook(assignment), true);
    deleteAssignment(current);
  }
  current = assignment;
  composer.show(current);
  drawPicker();
  goTo(atStep);
}

function goTo(next: string): void {
  step = next;
  history.replaceState(null, "", `#${step}/${current.id}`);
  for (const name of STEPS) {
    find(`#step-${name}`).hidden = name !== step;
    find(`[data-step="${name}"]`).setAttribute("aria-current", name === step ? "step" : "false");
  }
  find("#paper").replaceChildren();
  find("#print-problem").textContent = "";
  document.querySelector(`#step-${step} .class-list-place`)?.append(find("#class"));
  classList.show(new Markbook(current));
  drawStep();
}

function drawStep(isFromElsewhere = false): void {
  if (step === "mark") void desk.show(current, isFromElsewhere);
  if (step === "semester") onDemand(() => semester.show());
}

function drawPicker(): void {
  const saved = savedAssignments();
  const isSaved = saved.some(({ id }) => id === current.id);
  const options = (isSaved ? saved : [current, ...saved]).map(({ id, title }) =>
    element("option", { value: id, selected: id === current.id }, title || say("teacher.untitled")),
  );
  picker.replaceChildren(...options);
  find("#shelf").hidden = saved.length === 0;
  find("#manage").hidden = !isSaved;
}

function startAfresh(assignment: Assignment): void {
  open(assignment, "set");
  find("#title").focus();
}

function printOut(printout: Printout): void {
  const students = classList.list.students.filter(({ number }) => number);
  const problem = current.items.length === 0 ? "print_needs_exercises" : students.length === 0 && "print_needs_list";
  find("#print-problem").textContent = problem ? say(`teacher.${problem}`) : "";
  if (!problem) onDemand(() => print(printout, current, students));
}

const CLICKS: Record<string, () => void> = {
  new: () => startAfresh(newAssignment()),
  "open-link": () => askForLink(open, say("teacher.open_link_explanation")),
  copy() {
    const { id, version } = newAssignment();
    const copy = { ...current, id, version, title: "", due: "" };
    saveAssignment({ value: copy });
    new Markbook(current).lendList(new Markbook(copy));
    startAfresh(copy);
  },
  delete() {
    if (!confirm(say("teacher.delete_confirm", { title: current.title || say("teacher.untitled") }))) return;
    deleteAssignment(current);
    startAfresh(newAssignment());
  },
  "print-worksheets": () => printOut("worksheets"),
  "print-key": () => printOut(find<HTMLInputElement>("#worked").checked ? "worked-key" : "key"),
};
for (const [id, action] of Object.entries(CLICKS)) find(`#${id}`).addEventListener("click", action);
for (const name of STEPS) find(`[data-step="${name}"]`).addEventListener("click", () => goTo(name));
picker.addEventListener("change", () => open(savedAssignment(picker.value)?.value ?? current));

// Anywhere on the page: a file that missed the box would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "dragover") return;
    goTo("mark");
    desk.take([...event.dataTransfer.files]);
  });
}

let settling: number | undefined;
function takeUpChanges(): void {
  composer.refresh();
  clearTimeout(settling);
  settling = window.setTimeout(() => {
    drawPicker();
    classList.show(new Markbook(current));
    drawStep(true);
  }, SETTLING_MS);
}
for (const keys of [ASSIGNMENTS, MARKING]) watch(keys, takeUpChanges);

void openAnnex();
open(current);
