/** A hand-in that came as text, in an e-mail or a chat. */
import { type Intake, readText } from "../../model/marking/intake";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, openDialog } from "../../widgets/dialog/dialog";

const IN_WORDS_FOR_TEXT: Record<string, string> = {
  damaged: "teacher.paste_cut",
  not_a_hand_in: "teacher.paste_none",
  empty: "teacher.paste_none",
};

/** The dialog stays open, with its text, until that holds a hand-in. */
export function askForText(onRead: (intake: Intake) => void): void {
  const box = element("textarea", { rows: 8, spellcheck: "false", autofocus: true });
  const problem = element("p", { class: "alert", role: "alert" });
  const form = element(
    "form",
    {},
    element("label", { class: "form-field" }, element("span", {}, say("teacher.paste_label")), box),
    problem,
    actions(element("button", { class: "primary" }, say("teacher.paste_add"))),
  );
  const dialog = openDialog(say("teacher.paste"), element("p", {}, say("teacher.paste_explanation")), form);
  dialog.classList.add("coursework");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const intake = await readText(say("teacher.pasted"), box.value);
    if (intake.received.length === 0) {
      const reason = intake.refused[0]?.reason ?? "";
      problem.textContent = say(IN_WORDS_FOR_TEXT[reason] ?? `assignment.file_${reason}`);
      return;
    }
    dialog.close();
    onRead(intake);
  });
}
