/** The playground's buttons, and the note above shared code. */

import { isOffline, standingEvents } from "../../model/files/mirror";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { restartButton } from "../../widgets/cell/restart";
import { onDemand } from "../../widgets/dialog/dialog";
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
  find(".cell-bar").append(restartButton());

  const note = find(".shared-note");
  const choice = (key: string, act: () => void) =>
    button(say(key), () => {
      act();
      workspace.cell.part("run").focus();
    });
  const trust = () => onDemand(async () => (await import("./trust")).trust(workspace));
  const draw = () => {
    const { script, key } = workspace;
    find(".script-name").textContent = script.name;
    note.hidden = !script.isShared && !isOffline();
    if (script.isShared) {
      const words = [
        say(key ? "playground.shared_saved" : "playground.shared"),
        isOffline() && say("playground.offline_with_added"),
      ];
      note.replaceChildren(
        element("span", {}, words.filter(Boolean).join(" ")),
        key ? choice("playground.trust", trust) : choice("playground.keep", () => workspace.update({})),
      );
    } else {
      note.replaceChildren(
        element("span", {}, `${say("playground.offline")} ${say("playground.offline_warning")}`),
        choice("playground.go_online", () => workspace.update({ fromLink: undefined })),
      );
    }
  };
  workspace.addEventListener("change", draw);
  standingEvents.addEventListener("change", draw);
}
