import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { openDialog } from "../../widgets/dialog/dialog";
import type { Workspace } from "./workspace";

interface Example {
  title: string;
  about: string;
  code: string;
}

export async function showExamples(workspace: Workspace): Promise<void> {
  const examples: Example[] = await (await fetch(find('[data-tool="examples"]').dataset.url ?? "")).json();
  const rows = examples.map(({ title, about, code }) => {
    const choose = () => {
      dialog.close();
      workspace.show({ name: title, code });
      history.replaceState(history.state, "", location.pathname);
      workspace.cell.part("run").focus();
    };
    const choice = button(title, choose, { class: "quiet example" });
    choice.append(element("small", {}, about));
    return element("li", {}, choice);
  });
  const dialog = openDialog(
    say("playground.examples"),
    element("p", { class: "fine-print" }, say("playground.examples_note")),
    element("ul", { class: "rows" }, ...rows),
  );
}
