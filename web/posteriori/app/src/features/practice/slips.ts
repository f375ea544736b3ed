/** The student's most frequent slips, each with the passage that mends it. */
import { frequentSlips, type Habit } from "../../model/practice/slips";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { rereading, textOf } from "../../widgets/exercise/feedback";
import { isOwnName, quoted } from "../../widgets/exercise/paper";
import { dateOf, diary, exerciseById, fromTemplate } from "./course";

export async function slipsView(): Promise<Node> {
  const habits = await frequentSlips(diary, exerciseById);
  if (habits.length === 0) return fromTemplate("no-slips");
  const list = element("div", { class: "prose" }, element("ol", { class: "practice-slips" }, ...habits.map(lineOf)));
  return element("div", {}, element("p", {}, say("practice.slips_lead")), list);
}

function lineOf({ slip, exercise, variant, at, times }: Habit): HTMLElement {
  const id = exercise.number;
  const name = isOwnName(exercise, slip.key) ? `${say("practice.chose")} ${quoted(slip.name)}` : slip.name;
  const facts = [
    times === 1 ? say("practice.once") : say("practice.times", { times }),
    say(times === 1 ? "practice.in_exercise" : "practice.last_in_exercise", { id }),
    at && dateOf(at),
  ];
  return element(
    "li",
    { "data-testid": "slip" },
    element("h2", {}, slip.isNamed ? textOf(exercise, variant, name, "span") : say("practice.unnamed", { id })),
    element("small", {}, facts.filter(Boolean).join(" · ")),
    textOf(exercise, variant, slip.feedback),
    rereading(exercise, exercise.slips.indexOf(slip)),
  );
}
