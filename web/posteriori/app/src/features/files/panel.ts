/** The list of the student's files, in a dialog or in a lesson. */

import type { Entry } from "../../model/files/folder";
import { addFile, currentFolder } from "../../model/files/mirror";
import type { TableOutput } from "../../model/outputs/outputs";
import { button, download, element } from "../../platform/dom";
import { formatNumber, say } from "../../platform/messages";
import { python, Stopped } from "../../runtime/python";
import { filePicker, onDemand, openDialog, statusLine } from "../../widgets/dialog/dialog";
import { renderTable } from "../../widgets/output/table";
import { showWaiting } from "../../widgets/status/status";
import { courseFiles, freeName } from "./names";

const TABLE_NAME = /\.(csv|tsv|tab|txt|dat|xlsx?|ods)$|^[^.]+$/i;

type Preview = { table: TableOutput; summary: string; code: string } | { problem: string };

const panels = new Set<FilesPanel>();

export function mountFiles(root: HTMLElement): FilesPanel {
  const panel = new FilesPanel(root);
  panels.add(panel);
  return panel;
}

export async function showFiles(added: File[]): Promise<void> {
  const inReach = ({ root }: FilesPanel) => {
    const { top, bottom } = root.getBoundingClientRect();
    return root.closest("dialog") || (added.length > 0 && bottom > 0 && top < innerHeight);
  };
  await ([...panels].findLast(inReach) ?? panelInDialog()).add(added);
}

function panelInDialog(): FilesPanel {
  const panel = mountFiles(element("div", { class: "files-panel", "data-testid": "files" }));
  openDialog(say("files.title"), panel.root).addEventListener("close", () => {
    panels.delete(panel);
    panel.folder.removeEventListener("change", panel.draw);
  });
  return panel;
}

function edit(name: string): void {
  onDemand(async () => (await import("./module-editor")).editModule(name));
}

function sizeText(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${formatNumber(bytes / 1024, 3)} kB` : `${formatNumber(bytes / 2 ** 20, 3)} MB`;
}

class FilesPanel {
  readonly folder = currentFolder();
  private readonly list = element("ul", { class: "rows" });
  private readonly status = statusLine();
  private readonly preview = element("div", { class: "file-preview", "data-testid": "preview" });

  constructor(readonly root: HTMLElement) {
    const picker = filePicker(say("files.add"), (files) => this.add(files), { multiple: true });
    const hint = element("span", { class: "fine-print" }, say(this.folder.isSaved ? "files.hint" : "files.guest_hint"));
    const create = button(say("files.new_module"), () => this.newModule(), { class: "quiet" });
    const zone = element("div", { class: "drop-zone" }, picker, create, hint);
    root.replaceChildren(zone, this.status, this.list, this.preview);
    this.folder.addEventListener("change", this.draw);
    void this.draw();
  }

  readonly draw = async (): Promise<void> => {
    this.list.replaceChildren(...(await this.folder.list()).map((entry) => this.row(entry)));
  };

  async add(files: File[]): Promise<void> {
    const reports: HTMLElement[] = [];
    const modules: string[] = [];
    let table: string | undefined;
    for (const file of files) {
      // macOS spells accents in two pieces, which a name typed in the code would not match.
      const name = file.name.normalize("NFC");
      const refusal = await this.folder.refusal(name, file.size);
      const content = refusal ? undefined : await file.arrayBuffer().catch(() => undefined);
      if (!content) {
        reports.push(element("div", {}, say(refusal ?? "files.unreadable", { name })));
        continue;
      }
      const before = await this.folder.read(name);
      await addFile(name, content);
      const report = say(before ? "files.replaced" : "files.added", { name });
      reports.push(element("div", {}, report, before && this.undoButton(name, before)));
      if (courseFiles.includes(name)) reports.push(this.offerToRename(name, "files.takes_the_place"));
      else if (name.endsWith(".py")) modules.push(name);
      if (TABLE_NAME.test(name)) table ??= name;
    }
    this.status.replaceChildren(...reports);
    if (table) await this.showPreview(table);
    if (modules.length > 0) await this.checkModuleNames(modules);
  }

  private async checkModuleNames(names: string[]): Promise<void> {
    const taken = await python.call<string[]>("assistance.preview.library_names", { names }).catch((): string[] => []);
    const clashing = names.filter((name) => Array.isArray(taken) && taken.includes(name));
    this.status.append(...clashing.map((name) => this.offerToRename(name, "files.library_name")));
  }

  private offerToRename(name: string, message: string): HTMLElement {
    const rename = async () => {
      const free = freeName(name, [...courseFiles, ...(await this.folder.list()).map((entry) => entry.name)]);
      const content = await this.folder.read(name);
      if (!content) return;
      await addFile(free, content);
      await this.folder.remove(name);
      this.preview.replaceChildren();
      this.status.replaceChildren(say("files.renamed", { name, free }));
    };
    return element("div", {}, say(message, { name }), button(say("files.rename"), rename, { class: "quiet" }));
  }

  private async newModule(): Promise<void> {
    const name = freeName(
      say("files.module_name"),
      (await this.folder.list()).map((entry) => entry.name),
    );
    const refusal = await this.folder.refusal(name, 0);
    if (refusal) return this.status.replaceChildren(say(refusal, { name }));
    await addFile(name, new ArrayBuffer(0));
    edit(name);
  }

  private row({ name, size }: Entry): HTMLElement {
    const action = (key: string, onClick: () => void) =>
      button(say(key), onClick, { class: "quiet", "aria-label": `${say(key)} ${name}` });
    const save = async () => download(name.replaceAll("/", "-"), (await this.folder.read(name)) ?? "");
    return element(
      "li",
      {},
      element(
        "span",
        {},
        name,
        " ",
        element("small", {}, sizeText(size), courseFiles.includes(name) && `, ${say("files.in_place")}`),
      ),
      element(
        "span",
        {},
        TABLE_NAME.test(name) && action("files.preview", () => this.revealPreview(name)),
        name.endsWith(".py") && action("files.edit", () => edit(name)),
        action("dialog.download", save),
        action("dialog.delete", () => this.remove(name)),
      ),
    );
  }

  private async remove(name: string): Promise<void> {
    const content = await this.folder.read(name);
    await this.folder.remove(name);
    if (!content) return;
    const undo = this.undoButton(name, content);
    this.preview.replaceChildren();
    this.status.replaceChildren(say("dialog.deleted", { name }), undo);
    undo.focus();
  }

  private undoButton(name: string, content: ArrayBuffer): HTMLElement {
    const undo = async () => {
      await this.folder.write(name, content);
      this.preview.replaceChildren();
      this.status.replaceChildren();
      this.root.querySelector("button")?.focus();
    };
    return button(say("dialog.undo"), undo, { class: "quiet" });
  }

  /** It is below the list, which may be long. */
  private async revealPreview(name: string): Promise<void> {
    const shown = this.showPreview(name);
    this.preview.scrollIntoView({ block: "nearest" });
    await shown;
    this.preview.scrollIntoView({ block: "nearest" });
  }

  private async showPreview(name: string): Promise<void> {
    const place = element("div", { class: "cell-status" });
    this.preview.replaceChildren(place);
    const stopWaiting = showWaiting(place, say("files.reading"));
    const preview = await python
      .call<Preview>("assistance.preview.table", { name })
      .catch((reason: Error) => ({ problem: reason instanceof Stopped ? say("cell.stopped") : reason.message }));
    stopWaiting();
    if ("problem" in preview) {
      place.replaceWith(element("p", { class: "output-error", role: "alert" }, `${name}: ${preview.problem}`));
      return;
    }
    const code = element("pre", { class: "code", tabindex: 0 }, preview.code);
    place.replaceWith(renderTable({ ...preview.table, title: preview.summary }), code);
  }
}
