import type { Unit } from "../../model/exercise/data";
import { fits, readNumber, wrongForm } from "../../model/exercise/reading";
import { button, find } from "../../platform/dom";
import { formatNumber, language, say } from "../../platform/messages";
import { ANSWER, type Form, type FormEvents } from "./form";

/** Half-typed answers are unreadable too, so that is said only after a pause. */
const PAUSE_MS = 1500;

export function numberForm(root: HTMLElement, events: FormEvents): Form {
  const inputs = [...root.querySelectorAll<HTMLInputElement>(ANSWER)];
  for (const input of inputs) {
    input.addEventListener("input", () => {
      showReading(input);
      events.changed();
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter") return;
      const blank = inputs.find((other) => other !== input && !other.value.trim());
      if (blank) blank.focus();
      else events.submitted();
    });
    showReading(input);
  }
  return {
    read: () => ({ kind: "number", typed: inputs.map((input) => input.value), language }),
    write(answer) {
      if (answer.kind !== "number") return;
      for (const [index, input] of inputs.entries()) {
        input.value = answer.typed[index] ?? "";
        showReading(input);
      }
    },
  };
}

function showReading(input: HTMLInputElement): void {
  const line = find(".exercise-reading", input.parentElement ?? input);
  const unit = input.dataset.unit as Unit;
  const reading = readNumber(input.value, language, unit);
  line.replaceChildren();
  const form = reading.status === "read" && wrongForm(input.value, unit);
  if (form) line.append(say(`exercise.${form}`));
  else if (reading.status === "read") {
    line.append(say("exercise.read_as", { value: unmistakable(reading.value) }));
    if (unit === "probability") {
      const percentage = ` = ${formatNumber(100 * reading.value, 4)}%`;
      line.append(fits(reading.value, unit) ? percentage : `. ${say("exercise.not_a_probability")}`);
    }
  } else if (reading.status === "ambiguous") {
    const choose = (typed: string) => () => {
      input.value = typed;
      input.dispatchEvent(new Event("input"));
      input.focus();
    };
    line.append(say("exercise.which"), ...reading.choices.map((typed) => button(typed, choose(typed))));
  } else if (reading.status === "unreadable") {
    const typed = input.value;
    setTimeout(() => input.value === typed && line.replaceChildren(say("exercise.not_read")), PAUSE_MS);
  }
}

/** With no thousands mark, which is the very thing in doubt. */
function unmistakable(value: number): string {
  const digits = Math.abs(value) >= 1e5 ? { maximumFractionDigits: 1 } : { maximumSignificantDigits: 6 };
  const isExtreme = value !== 0 && Math.abs(Math.log10(Math.abs(value))) > 12;
  return value.toLocaleString(language, {
    ...digits,
    useGrouping: false,
    notation: isExtreme ? "scientific" : "standard",
  });
}
