/** Puts two copies of an exercise's answer or scratch code before the student. */
import type { Copy } from "../../model/copies";
import type { Answer, Exercise } from "../../model/exercise/data";
import { type givenIn, hasContent } from "../../model/exercise/work";
import type { Ask, Dispute } from "../../model/merging";
import { element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { chooseCopies, type ShownDispute } from "../copies/choose";
import { textOf } from "./feedback";

/** `source` names where the incoming copies are from, in the messages of copies.toml. */
export function asking(source: "tab" | "file" | "name", show: (dispute: Dispute) => ShownDispute): Ask {
  return (disputes) =>
    chooseCopies({
      lead: say(`copies.${source}_lead`),
      labels: { here: say(`copies.${source}_here`), incoming: say(`copies.${source}_incoming`) },
      disputes: disputes.map(show),
    });
}

/** Without `exercise`, options and steps can only be given by number. */
export function shownWork({ part, here, incoming }: Dispute, title: string, exercise?: Exercise): ShownDispute {
  const shown = ({ value, stamp }: Copy): Copy<string | Node> => {
    if (part === "whole") return { value: inLines(value), stamp };
    if (part === "scratch") return { value: element("pre", {}, String(value)), stamp };
    const [answer, fingerprint, variant] = value as ReturnType<typeof givenIn>;
    return { value: shownAnswer(answer, variant, fingerprint === exercise?.fingerprint ? exercise : undefined), stamp };
  };
  const variantIn = ({ value }: Copy) => (value as ReturnType<typeof givenIn>)[2];
  const hasOtherNumbers = part === "answer" && variantIn(here) !== variantIn(incoming);
  const note = part === "scratch" ? "exercise.in_python" : hasOtherNumbers && "copies.other_numbers";
  return { title: note ? `${title} · ${say(note)}` : title, here: shown(here), incoming: shown(incoming) };
}

/** For a saved value that has no words of its own. */
function inLines(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, 1);
}

function shownAnswer(answer: Answer | undefined, variant: number, exercise?: Exercise): string | Node {
  if (!answer || !hasContent(answer)) return "";
  switch (answer.kind) {
    case "number":
      return answer.typed.join("\n");
    case "written":
      return answer.text;
    case "code":
      return element("pre", {}, answer.code);
    case "choice": {
      if (exercise?.kind !== "choice") return say("copies.option", { place: answer.position + 1 });
      const option = exercise.variants[variant]?.order[answer.position] ?? -1;
      return textOf(exercise, variant, exercise.options[option] ?? "", "span");
    }
    case "proof": {
      if (exercise?.kind !== "proof")
        return say("copies.steps", { steps: answer.steps.map((at) => at + 1).join(", ") });
      const steps = answer.steps.map((index) => textOf(exercise, variant, exercise.steps[index]?.text ?? "", "li"));
      return element("ol", {}, ...steps);
    }
  }
}
