/** Brings in an assignment that was made in another browser. */
import type { Assignment } from "../../model/assignment/assignment";
import type { Received } from "../../model/marking/intake";
import { Markbook } from "../../model/marking/markbook";
import { groupBy } from "../../model/marking/names";
import { savedAssignment } from "../../model/marking/shelf";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { actions, openDialog } from "../../widgets/dialog/dialog";
import { assignmentIn, linkProblem } from "../assignment/link";
import { pointsLabel } from "../assignment/wording";
import { keepAssignment } from "./versions";

type Open = (assignment: Assignment) => void;

/** Opens the assignment that most of `files` name. Their copy of it is used only if the teacher says so. */
export function openAssignmentOf(files: Received[], open: Open): void {
  const ours = largestGroup(files, ({ assignment }) => assignment.id);
  const agreeing = largestGroup(ours, ({ assignment }) => JSON.stringify(assignment));
  const { assignment } = agreeing[0] as Received;
  const saved = savedAssignment(assignment.id);
  if (saved) {
    open(saved.value);
    return;
  }
  const dialog = askForLink(open, say("teacher.not_in_this_browser", { title: assignment.title }));
  const items = assignment.items.map(({ exercise, points }) => `${exercise} (${pointsLabel(points)})`).join(", ");
  const useCopy = () => {
    dialog.close();
    void adopt(assignment, open);
  };
  dialog.append(
    element("p", {}, say("teacher.copy_in_files", { agreeing: agreeing.length, count: ours.length, items })),
    actions(button(say("teacher.use_copy"), useCopy)),
  );
}

export function askForLink(open: Open, explanation: string): HTMLDialogElement {
  const link = element("input", { autocomplete: "off", autofocus: true });
  const problem = element("p", { class: "alert", role: "alert" });
  const form = element(
    "form",
    {},
    element("label", { class: "form-field" }, element("span", {}, say("teacher.link")), link),
    problem,
    actions(element("button", { class: "primary" }, say("teacher.open"))),
  );
  const dialog = openDialog(say("teacher.open_link"), element("p", {}, explanation), form);
  dialog.classList.add("coursework");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const assignment = await assignmentIn(link.value.trim());
      dialog.close();
      void adopt(assignment, open);
    } catch (error) {
      problem.textContent = linkProblem(error);
    }
  });
  return dialog;
}

async function adopt(assignment: Assignment, open: Open): Promise<void> {
  const { value: kept } = await keepAssignment({ value: assignment });
  new Markbook(kept).issue();
  open(kept);
}

function largestGroup(files: Received[], keyOf: (file: Received) => string): Received[] {
  return [...groupBy(files, keyOf).values()].reduce((largest, group) =>
    group.length > largest.length ? group : largest,
  );
}
