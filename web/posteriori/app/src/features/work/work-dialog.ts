/** Export, import or clear everything. */
import { myFiles } from "../../model/files/folder";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { save, savedKeys } from "../../platform/store";
import { actions, filePicker, openDialog, statusLine } from "../../widgets/dialog/dialog";
import { BadArchive, conflicts, downloadWork, importArchive, readArchive } from "./archive";
import { cleared } from "./leaving";
import { ANSWERS, answersOf, claimedKeys, MARKS } from "./owners";

const LAST_STUDENT = `${ANSWERS}student`;

export function showWork(): void {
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
      const archive = await readArchive(file);
      const disputed = conflicts(archive);
      const finish = async (kept: string[]) => report(say("work.imported"), ...(await importArchive(archive, kept)));
      if (disputed.length === 0) return await finish([]);
      ask(
        say("work.conflicts", { count: disputed.length }),
        button(say("work.keep_here"), () => finish(disputed)),
        button(say("work.use_file"), () => finish([])),
      );
    } catch (reason) {
      if (!(reason instanceof BadArchive)) throw reason;
      report(reason.message);
    }
  }

  const number = element("input", { autocomplete: "off", spellcheck: "false" });
  const found = element("small", { "aria-live": "polite" });
  number.addEventListener("input", () => {
    found.textContent = number.value && say("work.answers_found", { count: answersOf(number.value).length });
  });
  const isTeacher = element("input", { type: "checkbox" });
  const claim = () => ({ number: number.value, isTeacher: isTeacher.checked });

  function confirmClear(): void {
    const keys = claimedKeys(claim());
    const everybodys = element("input", { type: "checkbox" });
    const yes = () => clear(everybodys.checked ? savedKeys() : claimedKeys(claim()));
    ask(say("work.clear_question"), button(say("work.clear_yes"), yes, { class: "danger" }));
    if (keys.length < savedKeys().length) status.lastChild?.before(tickBox(everybodys, say("work.clear_others")));
  }

  const exportButton = button(say("work.export"), () => downloadWork(claim()), { class: "primary" });
  openDialog(
    say("work.title"),
    element("p", {}, say("work.where")),
    savedKeys(ANSWERS).length > 0 && element("label", { class: "work-number" }, say("work.number"), number, found),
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
  cleared.postMessage(null);
  location.reload();
}
