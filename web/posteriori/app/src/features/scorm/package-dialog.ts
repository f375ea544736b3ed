/** The teacher's side: says what a package will do, and downloads it. */
import { strToU8, zipSync } from "fflate";
import { type Assignment, FORMAT_VERSION, hash } from "../../model/assignment/assignment";
import { isUnpublished, packageFiles } from "../../model/scorm/package";
import { PACKAGE_VERSION } from "../../model/scorm/protocol";
import { button, download, element, embeddedJson } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { siteRoot, siteUrl } from "../../platform/site";
import { actions, onDemand, openDialog, statusLine } from "../../widgets/dialog/dialog";
import { type Task, tasksOf } from "../assignment/course";
import { fileName, totalLabel } from "../assignment/wording";

interface Lesson {
  path: string;
  title: string;
  exercises: string[];
}

/** From builder/targets/pages/scorm.py. */
const { script, lessons } = embeddedJson<{ script: string; lessons: Lesson[] }>("#packaging");
const isLocal = isUnpublished(siteRoot.href);

export async function offerAssignment(assignment: Assignment): Promise<void> {
  open(say("package.assignment"), await offer(assignment, "assignment/"));
}

export async function offerLesson(): Promise<void> {
  const choice = element("select", {}, ...lessons.map(({ title }) => element("option", {}, title)));
  const solutions = element("input", { type: "checkbox" });
  const place = element("div");
  let turn = 0;
  async function draw(): Promise<void> {
    const { path, title, exercises } = lessons[choice.selectedIndex] as Lesson;
    const items = exercises.map((exercise) => ({ exercise, points: 1 }));
    // The same for every package of this lesson, so that a new one keeps the students' figures and answers.
    const id = `lesson${hash(path).toString(36)}`;
    const rules = { feedback: true, solutions: solutions.checked };
    const own = ++turn;
    place.replaceChildren();
    const content = await offer(
      { version: FORMAT_VERSION, id, title, instructions: "", due: "", items, ...rules },
      path,
    );
    if (own === turn) place.replaceChildren(content);
  }
  for (const field of [choice, solutions]) field.addEventListener("change", () => onDemand(draw));
  await draw();
  open(
    say("package.lesson"),
    element("label", { class: "form-field" }, element("span", {}, say("package.which_lesson")), choice),
    element("label", { class: "option" }, solutions, say("package.solutions")),
    element("p", {}, say("package.lesson_rules")),
    place,
  );
}

function open(title: string, ...content: HTMLElement[]): void {
  const warning = isLocal && element("p", { class: "alert" }, say("package.local", { site: siteRoot.href }));
  openDialog(title, warning, ...content).classList.add("coursework");
}

async function offer(assignment: Assignment, path: string): Promise<HTMLElement> {
  const tasks = await tasksOf(assignment);
  const written = tasks.filter(({ exercise }) => exercise.kind === "written");
  const points = totalLabel(written);
  const questions = written.map(({ place }) => say("assignment.question", { place })).join(", ");
  const status = statusLine();
  const save = async () => {
    const name = fileName([assignment.title, "scorm"], "zip");
    download(name, await zipOf(assignment, tasks, path), "application/zip");
    status.textContent = say("package.downloaded", { name });
  };
  const label = say(isLocal ? "package.download_trial" : "package.download");
  const guide = element("a", { href: siteUrl(`${language}/teacher/guide/`), target: "_blank" }, say("package.guide"));
  return element(
    "div",
    {},
    element("p", {}, say("package.what")),
    element("p", {}, say("package.on_device")),
    questions && element("p", { class: "alert" }, say("package.written", { questions, points })),
    !assignment.feedback && element("p", {}, say("package.closed")),
    actions(
      button(label, () => onDemand(save), { class: !isLocal && "primary" }),
      guide,
    ),
    status,
  );
}

async function zipOf(assignment: Assignment, tasks: Task[], path: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(siteUrl(script));
  if (!response.ok) throw new Error(`${script}: ${response.status}`);
  const fingerprints = Object.fromEntries(tasks.map(({ exercise }) => [exercise.id, exercise.fingerprint]));
  const page = siteUrl(`${language}/${path}scorm.html`);
  const frame = (key: string) => say(`package.frame_${key}`, { site: siteRoot.href });
  const words = {
    loading: frame(isLocal ? "local" : "loading"),
    unreachable: frame(isLocal ? "local" : "unreachable"),
    no_platform: frame("no_platform"),
  };
  const contents = { version: PACKAGE_VERSION, page, assignment, fingerprints };
  const files = Object.entries(packageFiles(contents, words, language, await response.text()));
  return zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])));
}
