/** The playground's buttons, and the note above shared code. */

import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { onDemand } from "../../widgets/dialog/dialog";
import { useFolder } from "../files/mirror";
import { openFiles } from "../files/start";
import type { Workspace } from "./workspace";

export function startToolbar(workspace: Workspace): void {
  const tools = {
    scripts: () => onDemand(async () => (await import("./scripts-dialog")).showScripts(workspace)),
    examples: () => onDemand(async () => (await import("./examples")).showExamples(workspace)),
    files: () => openFiles(),
    share: () => onDemand(async () => (await import("./sharing")).share(workspace)),
  };
  for (const [name, act] of Object.entries(tools)) find(`[data-tool="${name}"]`).addEventListener("click", act);

  const note = find(".shared-note");
  const choice = (key: string, act: () => void) =>
    button(say(key), () => {
      act();
      workspace.cell.part("run").focus();
    });
  const trust = () => {
    useFolder("mine");
    workspace.update({ isShared: undefined });
  };
  workspace.addEventListener("change", () => {
    const { script, key } = workspace;
    find(".script-name").textContent = script.name;
    note.hidden = !script.isShared;
    if (note.hidden) return;
    note.replaceChildren(
      element("span", {}, say(key ? "playground.shared_saved" : "playground.shared")),
      key ? choice("playground.trust", trust) : choice("playground.keep", () => workspace.update({})),
    );
  });
}
