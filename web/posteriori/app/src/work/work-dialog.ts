/** Export, import or clear everything. */
import { myFiles } from "../files/folder";
import { actions, filePicker, openDialog, statusLine } from "../page/dialog";
import { button, element } from "../page/dom";
import { say } from "../page/messages";
import { save, savedKeys } from "../page/store";
import { BadArchive, conflicts, downloadWork, importArchive, readArchive } from "./archive";
import { cleared } from "./start";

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

  const exportButton = button(say("work.export"), downloadWork, { class: "primary" });
  const confirmClear = () => ask(say("work.clear_question"), button(say("work.clear_yes"), clear, { class: "danger" }));
  openDialog(
    say("work.title"),
    element("p", {}, say("work.where")),
    actions(
      exportButton,
      filePicker(say("work.import"), ([file]) => file && importFile(file), { accept: ".zip" }),
    ),
    element("p", {}, say("work.shared_computer")),
    actions(button(say("work.clear"), confirmClear, { class: "danger" })),
    status,
  );
}

async function clear(): Promise<void> {
  for (const { name } of await myFiles.list()) await myFiles.remove(name);
  for (const key of savedKeys()) save(key, undefined);
  cleared.postMessage(null);
  location.reload();
}
