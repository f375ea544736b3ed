/** Reads a hand-in that the student brings back, as a file or as copied text. */
import { type Assignment, Refusal } from "../../model/assignment/assignment";
import { type HandIn, LARGEST_HAND_IN, readHandIn } from "../../model/assignment/hand-in";
import { handInsInText } from "../../model/assignment/hand-in-text";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, filePicker, openDialog } from "../../widgets/dialog/dialog";

/** `take` may throw a Refusal too. `complain` gets the message of any. */
export function resumeButtons(
  assignment: Assignment,
  take: (handIn: HandIn) => Promise<void>,
  complain: (message: string) => void,
): HTMLElement[] {
  async function open(content: Blob | undefined): Promise<void> {
    try {
      if (!content || content.size > LARGEST_HAND_IN) throw new Refusal("too_large");
      const text = await content.text();
      const json = (await handInsInText(text)).at(-1) ?? text;
      if (json instanceof Refusal) throw json;
      const handIn = readHandIn(json);
      if (handIn.assignment.id !== assignment.id) throw new Refusal("other_assignment");
      await take(handIn);
    } catch (error) {
      complain(say(`assignment.file_${error instanceof Refusal ? error.reason : "unreadable"}`));
    }
  }

  function paste(): void {
    const box = element("textarea", { rows: 6, autofocus: true, "aria-label": say("assignment.text_label") });
    const load = () => {
      dialog.close();
      void open(new Blob([box.value]));
    };
    const loadButton = button(say("assignment.paste_open"), load, { class: "primary" });
    const dialog = openDialog(say("assignment.paste"), element("div", { class: "sending" }, box), actions(loadButton));
  }

  return [filePicker(say("assignment.resume"), ([file]) => open(file)), button(say("assignment.paste"), paste)];
}
