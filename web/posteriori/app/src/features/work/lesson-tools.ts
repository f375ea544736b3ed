/** At the end of a lesson: its notebook, the student's files, and a link to hand out. */

import { button, download, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import type { Cell } from "../../widgets/cell/cell";
import { restartButton } from "../../widgets/cell/restart";
import { onDemand } from "../../widgets/dialog/dialog";
import { openFiles } from "../files/start";
import { pagePath } from "./drafts";

interface Notebook {
  cells: { cell_type: string; source: string; metadata: { posteriori?: string } }[];
}

const RELATIVE_LINK = /\]\((\.\.?\/[^\s)]*)/g;

export function addLessonTools(cells: Cell[]): void {
  const [kind, slug] = pagePath.split("/");
  if (kind !== "lessons") return;
  const url = new URL(".", location.href).href;
  const share = async () =>
    (await import("../../widgets/share/link-dialog")).showLink(say("work.link"), url, say("work.link_note"));
  const tool = (key: string, onClick: () => void) => button(say(key), onClick, { class: "quiet" });
  find(".prose").after(
    element(
      "div",
      { class: "lesson-tools" },
      tool("work.notebook", () => onDemand(() => downloadNotebook(`${slug}.ipynb`, cells))),
      tool("files.title", () => openFiles()),
      cells.length > 0 && restartButton(),
      tool("work.link", () => onDemand(share)),
    ),
  );
}

/** The builder's notebook, with the student's edits, links that work away from the site, and any of their files that it uses. */
async function downloadNotebook(name: string, cells: Cell[]): Promise<void> {
  const notebook: Notebook = await (await fetch(name, { cache: "no-cache" })).json();
  const absolute = (_: string, link: string) => `](${new URL(link, location.href)}`;
  for (const each of notebook.cells) {
    const cell = cells.find(({ source }) => source.id === each.metadata.posteriori);
    if (!cell && each.cell_type === "markdown") each.source = each.source.replace(RELATIVE_LINK, absolute);
    if (!cell || cell.code === cell.source.code) continue;
    each.source = each.cell_type === "code" ? cell.code : ["```python", cell.code, "```"].join("\n");
  }
  const json = JSON.stringify(notebook, null, 1);
  const files = await (await import("../files/needed")).ownFilesNeeded(cells.map(({ code }) => code).join("\n"));
  if (files.length === 0) return download(name, json, "application/x-ipynb+json");
  const { strToU8, zipSync } = await import("fflate");
  const zip = zipSync({ ...Object.fromEntries(files), [name]: strToU8(json) }, { level: 0 });
  download(name.replace(/ipynb$/, "zip"), zip);
}
