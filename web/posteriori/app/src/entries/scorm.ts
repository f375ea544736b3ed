/** An assignment or a lesson inside a SCORM package's frame. The platform says who is there, and keeps her work. */
import { removedFrom, type Task, tasksOf } from "../features/assignment/course";
import { resumeButtons } from "../features/assignment/resuming";
import { sendingPanel } from "../features/assignment/sending";
import { Sheet } from "../features/assignment/sheet";
import { dueLabel, totalLabel } from "../features/assignment/wording";
import { startFiles } from "../features/files/start";
import { Frame } from "../features/scorm/frame";
import { joinCopies } from "../features/scorm/joining";
import { Reporting } from "../features/scorm/reporting";
import { type Assignment, checkedAssignment, Refusal, type Student } from "../model/assignment/assignment";
import { type HandIn, oneLine } from "../model/assignment/hand-in";
import { Ledger } from "../model/scorm/ledger";
import { element, find } from "../platform/dom";
import { say } from "../platform/messages";
import { announce, browserStore, savedKeys } from "../platform/store";
import { warmUp } from "../runtime/warm-up";
import { mountExercises } from "../widgets/exercise/mount";

const lesson = document.querySelector("article");

function note(key: string, values = {}): void {
  find("#notices").append(element("p", { class: "alert" }, say(key, values)));
}

function describe(assignment: Assignment, tasks: Task[], fingerprints: Record<string, string>): void {
  const places = (some: Task[]) => some.map(({ place }) => say("assignment.question", { place })).join(", ");
  const changed = places(tasks.filter(({ exercise }) => exercise.fingerprint !== fingerprints[exercise.id]));
  const written = places(tasks.filter(({ exercise }) => exercise.kind === "written"));
  const removed = removedFrom(assignment).join(", ");
  if (changed) note("scorm.changed", { questions: changed });
  if (removed) note("assignment.removed", { exercises: removed });
  find("#written").textContent = written && say("scorm.written", { questions: written });
  find("#closed").hidden = assignment.feedback;
  if (lesson) return;
  find("h1").textContent = assignment.title;
  find("#facts").textContent = [dueLabel(assignment), totalLabel(tasks)].filter(Boolean).join(" · ");
  find("#instructions").textContent = assignment.instructions;
}

/** Each question takes the place of the lesson's own exercise. Any other is left for practice. */
function showInLesson(sheet: Sheet): void {
  const holder = element("div");
  sheet.show(holder, find("#unfinished"));
  const hosts = [...document.querySelectorAll<HTMLElement>("[data-exercise-asset]")];
  const idOf = (host: HTMLElement) => find(".exercise", host).dataset.exercise;
  for (const [index, section] of [...holder.children].entries()) {
    section.classList.add("question");
    hosts.find((host) => idOf(host) === sheet.tasks[index]?.exercise.id)?.replaceWith(section);
  }
  const added = hosts.filter((host) => host.isConnected).map((host) => find(".exercise", host).dataset.number);
  if (added.length > 0) note("scorm.added", { exercises: added.join(", ") });
  mountExercises();
}

/** For when Moodle cannot hold the work: a hand-in file to keep, to send, or to load on another device. */
function offerCopy(sheet: Sheet, student: Student): void {
  const tell = (message: string) => find("#loaded").replaceChildren(message);
  async function takeIn(file: HandIn): Promise<void> {
    if (file.student.number !== student.number) throw new Refusal("other_student");
    tell(say((await sheet.takeIn(file)) ? "scorm.loaded" : "assignment.not_taken"));
    announce();
  }
  find("#sending").append(sendingPanel(() => ({ ...sheet.handIn(), student }), document.body));
  find("#resume").append(...resumeButtons(sheet.assignment, takeIn, tell));
}

async function start(): Promise<void> {
  const frame = new Frame();
  const { contents, enrolment } = await frame.launch();
  const assignment = checkedAssignment(contents.assignment);
  const tasks = await tasksOf(assignment);
  // The standard's order is "Souza, Ana". Her answers are saved without it, since a name can be corrected.
  const name = oneLine(enrolment.name.split(",").reverse().join(" ")) || enrolment.id;
  const student = { name: "", number: enrolment.id };
  const sheet = new Sheet(assignment, tasks, student, browserStore);
  const ledger = new Ledger(assignment, tasks, student, { ...browserStore, draftKeys: () => savedKeys("draft/") });
  find("#student").textContent = name;
  describe(assignment, tasks, contents.fingerprints);

  const hadCopy = await joinCopies(enrolment.state, ledger, sheet);
  const isRecorded = enrolment.mode === "normal";
  if (isRecorded && !hadCopy && tasks.some((task) => sheet.workOn(task))) note("scorm.from_browser");
  if (lesson) showInLesson(sheet);
  else {
    startFiles();
    sheet.show(find("#tasks"), find("#unfinished"));
    if (tasks.some(({ exercise }) => exercise.kind === "code")) warmUp();
  }
  offerCopy(sheet, { ...student, name });
  document.body.classList.remove("waiting");
  if (isRecorded) new Reporting(ledger, frame, enrolment.responses, assignment.feedback);
  else {
    find("#saving").textContent = say("scorm.not_recorded");
    note(`scorm.${enrolment.mode}`);
  }
}

// Any other page in this frame would be cut off from Moodle.
addEventListener("click", ({ target }) => {
  const link = (target as Element).closest?.<HTMLAnchorElement>("a[href]:not([href^='#'], [download])");
  if (link) link.target = "_blank";
});
start().catch((error) => {
  find("#saving").textContent = "";
  find("#problem").textContent = say(error instanceof Refusal ? `scorm.refused_${error.reason}` : "scorm.not_loaded");
});
