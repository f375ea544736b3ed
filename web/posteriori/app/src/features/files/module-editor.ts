/** Edits one of the student's .py files, which is saved as it is typed. */
import { addFile, currentFolder } from "../../model/files/mirror";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { openDialog } from "../../widgets/dialog/dialog";
import { createEditor } from "../../widgets/editor/editor";
import { withCode } from "../../widgets/output/prose";

export async function editModule(name: string): Promise<void> {
  const folder = currentFolder();
  // Fatal, since saving text that was decoded wrongly would damage the file.
  const read = async () => new TextDecoder("utf-8", { fatal: true }).decode((await folder.read(name)) ?? undefined);
  let code = await read().catch(() => undefined);
  if (code === undefined) return void openDialog(name, element("p", {}, say("files.not_text", { name })));
  let edits = 0;
  const editor = createEditor({
    code,
    onRun: () => dialog.close(),
    onChange(typed) {
      if (typed === code) return;
      code = typed;
      edits++;
      void addFile(name, new TextEncoder().encode(typed).buffer);
    },
    codeAbove: () => "",
  });
  const followOtherTabs = async () => {
    const [editsBefore, stored] = [edits, await read().catch(() => code)];
    if (edits !== editsBefore || stored === undefined || stored === code) return;
    code = stored;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: stored } });
  };
  const module = name.replace(/\.py$/, "").replaceAll("/", ".");
  const dialog = openDialog(
    name,
    element("div", { class: "editor", "data-testid": "module" }, editor.dom),
    element("p", { class: "fine-print" }, ...withCode(say("files.module_hint", { module }))),
  );
  folder.addEventListener("change", followOtherTabs);
  dialog.addEventListener("close", () => folder.removeEventListener("change", followOtherTabs));
  editor.focus();
}
