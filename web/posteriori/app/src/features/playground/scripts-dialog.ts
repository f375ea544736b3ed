/** The list of scripts: open, add, rename, download and delete. */

import { addScript, LONGEST_NAME, listScripts } from "../../model/scripts";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { save } from "../../platform/store";
import { actions, onDemand, openDialog, statusLine } from "../../widgets/dialog/dialog";
import type { Workspace } from "./workspace";

export function showScripts(workspace: Workspace): void {
  const name = element("input", { maxlength: LONGEST_NAME, autocomplete: "off" });
  const [list, status] = [element("ul", { class: "rows" }), statusLine()];

  function open(key: string): void {
    dialog.close();
    if (key !== workspace.key) workspace.open(key);
  }

  function draw(): void {
    if (document.activeElement !== name) name.value = workspace.script.name;
    const rows = listScripts().map(([key, script]) => {
      const undo = button(
        say("dialog.undo"),
        () => {
          workspace.open(addScript(script, key));
          status.replaceChildren();
          draw();
          add.focus();
        },
        { class: "quiet" },
      );
      const remove = () => {
        save(key, undefined);
        if (key === workspace.key) workspace.openLast();
        status.replaceChildren(say("dialog.deleted", { name: script.name }), undo);
        undo.focus();
        draw();
      };
      return element(
        "li",
        {},
        button(script.name, () => open(key), { class: "quiet", "aria-current": key === workspace.key && "true" }),
        button(say("dialog.delete"), remove, {
          class: "quiet",
          "aria-label": `${say("dialog.delete")} ${script.name}`,
        }),
      );
    });
    list.replaceChildren(...rows);
  }

  name.addEventListener("input", () => {
    workspace.update({ name: name.value.trim() || say("playground.new_name") });
    draw();
  });
  name.addEventListener("keyup", ({ key }) => key === "Enter" && dialog.close());
  const download = async () => {
    status.textContent = say("playground.preparing");
    status.textContent = await (await import("./download")).downloadScript(workspace.script);
  };
  const add = button(say("playground.new"), () => open(addScript({ name: say("playground.new_name"), code: "" })));
  const dialog = openDialog(
    say("playground.scripts"),
    actions(
      element("label", { class: "script-rename" }, say("playground.name"), name),
      button(say("playground.download"), () => onDemand(download)),
    ),
    list,
    actions(add),
    status,
  );
  draw();
}
