/** Export, import or clear everything. */
import { ANSWERS, isSameStudent, LAST_STUDENT, movedTo } from "../../model/assignment/drawer";
import { myFiles } from "../../model/files/folder";
import { openAnnex, untilAnnexIsWritten } from "../../platform/annex";
import { isInApp } from "../../platform/browser";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { isUnsaved, save, savedKeys } from "../../platform/store";
import { actions, filePicker, openDialog, statusLine } from "../../widgets/dialog/dialog";
import { BadArchive, downloadWork, importArchive, readArchive } from "./archive";
import { askAboutImport } from "./conflicts";
import { erasureRisk } from "./erasure";
import { cleared } from "./leaving";
import { answersOf, claimedKeys, MARKS, signedIn, signIn } from "./owners";

export async function showWork(): Promise<void> {
  await openAnnex();
  const status = statusLine();

  function ask(question: string, ...answers: HTMLElement[]): void {
    const cancel = button(say("dialog.cancel"), () => report());
    status.replaceChildren(question, actions(...answers, cancel));
    cancel.focus();
  }

  function report(...lines: string[]): void {
    status.replaceChildren(...lines.map((line) => element("div", {}, line)));
    exportButton.focus();
  }

  async function importFile(file: File): Promise<void> {
    try {
      const problems = await importArchive(await readArchive(file), askAboutImport);
      report(say(problems ? "work.imported" : "work.not_imported"), ...(problems ?? []));
    } catch (reason) {
      if (!(reason instanceof BadArchive)) throw reason;
      report(reason.message);
    }
  }

  const hasAnswers = savedKeys(ANSWERS).some((key) => key !== LAST_STUDENT && !isUnsaved(key));
  const field = (value?: string) => element("input", { autocomplete: "off", spellcheck: "false", value });
  const known = signedIn();
  const [name, number] = [field(known?.name), field(known?.number)];
  const student = () => ({ name: name.value, number: number.value });
  const found = element("small", { "aria-live": "polite" });
  const count = () => {
    const distinct = new Set(answersOf(student()).map((key) => movedTo(student(), key)));
    found.textContent = number.value && say("work.answers_found", { count: distinct.size });
  };
  const identity = element(
    "div",
    { class: "work-owner" },
    element("p", {}, say("work.whose")),
    element("label", {}, say("work.name"), name),
    element("label", {}, say("work.registration"), number),
    found,
  );
  identity.addEventListener("input", count);
  count();
  const isTeacher = element("input", { type: "checkbox" });
  const claim = () => ({ student: student(), isTeacher: isTeacher.checked });

  /** Answers to assignments are never left out unasked. */
  function exportWork(): void {
    const download = () => {
      report(...(isInApp ? [say("work.in_app")] : []));
      void downloadWork(claim());
    };
    const isKnown = (known && isSameStudent(known, student())) || answersOf(student()).length > 0;
    if (isKnown || !hasAnswers) download();
    else ask(say(number.value ? "work.no_answers" : "work.who_first"), button(say("work.without_answers"), download));
  }

  function confirmClear(): void {
    const keys = claimedKeys(claim());
    const everybodys = element("input", { type: "checkbox" });
    const yes = () => clear(everybodys.checked ? savedKeys() : claimedKeys(claim()));
    ask(say("work.clear_question"), button(say("work.clear_yes"), yes, { class: "danger" }));
    if (keys.length < savedKeys().length) status.lastChild?.before(tickBox(everybodys, say("work.clear_others")));
  }

  const exportButton = button(say("work.export"), exportWork, { class: "primary" });
  const risk = element("p", { class: "fine-print" });
  void erasureRisk().then((reason) => risk.append(reason ? say(`work.may_erase_${reason}`) : ""));
  openDialog(
    say("work.title"),
    element("p", {}, say("work.where")),
    risk,
    hasAnswers && identity,
    savedKeys(MARKS).length > 0 && tickBox(isTeacher, say("work.teacher")),
    actions(
      exportButton,
      filePicker(say("work.import"), ([file]) => file && importFile(file), { accept: ".zip" }),
    ),
    element("p", {}, say("work.shared_computer")),
    actions(button(say("work.clear"), confirmClear, { class: "danger" })),
    status,
  );
}

function tickBox(box: HTMLInputElement, label: string): HTMLElement {
  return element("label", { class: "work-choice" }, box, label);
}

async function clear(keys: string[]): Promise<void> {
  for (const { name } of await myFiles.list()) await myFiles.remove(name);
  for (const key of [...keys, LAST_STUDENT]) save(key, undefined);
  await untilAnnexIsWritten();
  signIn(undefined);
  cleared.postMessage(null);
  location.reload();
}
