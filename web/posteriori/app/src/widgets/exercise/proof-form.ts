/** Steps are moved by buttons, which a finger, a keyboard and a screen reader can all work. */
import { find } from "../../platform/dom";
import { say } from "../../platform/messages";
import type { Form, FormEvents } from "./form";

export function proofForm(root: HTMLElement, events: FormEvents): Form {
  const [proof, pool] = [find(".proof-chosen", root), find(".proof-pool", root)];
  const steps = [...pool.querySelectorAll<HTMLElement>("[data-step]")];
  let chosen: number[] = [];

  function draw(): void {
    pool.append(...steps.filter((_, index) => !chosen.includes(index)));
    proof.append(...chosen.flatMap((index) => steps[index] ?? []));
  }

  function move(index: number, how: string | undefined): void {
    const position = how === "up" ? Math.max(chosen.indexOf(index) - 1, 0) : chosen.length;
    chosen = chosen.filter((other) => other !== index);
    if (how !== "remove") chosen.splice(position, 0, index);
    draw();
    // A moved element loses the focus. After "add", the next thing to do is to add another.
    const within = how === "add" && pool.childElementCount ? pool : steps[index];
    [...(within?.querySelectorAll("button") ?? [])].find((button) => button.offsetParent)?.focus();
    events.announce(
      say(how === "remove" ? "exercise.step_removed" : "exercise.step_placed", { position: position + 1 }),
    );
    events.changed();
  }

  for (const [index, step] of steps.entries()) {
    for (const button of step.querySelectorAll("button")) {
      button.addEventListener("click", () => move(index, button.dataset.move));
    }
  }
  return {
    read: () => ({ kind: "proof", steps: chosen }),
    write(answer) {
      if (answer.kind !== "proof") return;
      chosen = answer.steps.filter((index) => steps[index]);
      draw();
    },
  };
}
