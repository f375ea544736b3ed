/** Saves an assignment without dropping a version that another tab, or a link, has of it. */
import type { Assignment } from "../../model/assignment/assignment";
import { type Copy, meet, settle } from "../../model/copies";
import { saveAssignment, savedAssignment } from "../../model/marking/shelf";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { chooseCopies } from "../../widgets/copies/choose";
import { dueLabel, pointsLabel } from "../assignment/wording";
import { nameOfExercise } from "./catalogue";

/**
 * Gives the copy that is now saved. It saves at once unless there is a question to ask. `base` is the copy that was
 * edited in this tab; without one, `incoming` is a link's.
 */
export async function keepAssignment(incoming: Copy<Assignment>, base?: Copy<Assignment>): Promise<Copy<Assignment>> {
  const saved = savedAssignment(incoming.value.id);
  const here = JSON.stringify(saved) === JSON.stringify(base) ? undefined : saved;
  const source = base ? "this_tab" : "link";
  let side = meet(here, incoming);
  if (here && side === "both") {
    const shown = ({ value, stamp }: Copy<Assignment>) => ({
      value: element("div", { class: "coursework" }, ...outline(value)),
      stamp,
    });
    const sides = await chooseCopies({
      lead: say(`teacher.versions_${source}`),
      labels: { here: say("teacher.version_saved"), incoming: say(`teacher.version_${source}`) },
      disputes: [{ title: say("teacher.assignment"), here: shown(here), incoming: shown(incoming) }],
    });
    if (!sides?.[0]) return here;
    side = sides[0];
  }
  const kept = here && side !== "both" ? settle(here, incoming, side) : incoming;
  saveAssignment(kept);
  return kept;
}

export function outline(assignment: Assignment): HTMLElement[] {
  const access = (name: "feedback" | "solutions") =>
    say(assignment[name] ? `marks.${name}_open` : `teacher.${name}_closed`);
  const facts = [dueLabel(assignment), access("feedback"), access("solutions")];
  const items = assignment.items.map(({ exercise, points }) =>
    element("li", {}, nameOfExercise(exercise), ` (${pointsLabel(points)})`),
  );
  return [
    element("h3", {}, assignment.title),
    element("p", { class: "fine-print" }, facts.filter(Boolean).join(" · ")),
    element("p", { class: "as-typed" }, assignment.instructions),
    element("ol", {}, ...items),
  ];
}
