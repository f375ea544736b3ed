/** The part of an exercise where the answer is given. */

import type { Answer } from "../../model/exercise/data";
import { find } from "../../platform/dom";
import { Cell } from "../cell/cell";

export interface Form {
  read(): Answer;
  /** Ignores an answer of another kind, as after the teacher has rewritten the exercise. */
  write(answer: Answer): void;
}

export interface FormEvents {
  changed(): void;
  submitted(): void;
  announce(text: string): void;
}

export const ANSWER = "[data-testid='answer']";

export function choiceForm(root: HTMLElement, events: FormEvents): Form {
  const radios = [...root.querySelectorAll<HTMLInputElement>(ANSWER)];
  for (const radio of radios) {
    radio.addEventListener("change", events.changed);
    radio.addEventListener("keydown", ({ key }) => key === "Enter" && events.submitted());
  }
  return {
    read: () => ({ kind: "choice", position: radios.findIndex((radio) => radio.checked) }),
    write(answer) {
      if (answer.kind !== "choice") return;
      for (const [position, radio] of radios.entries()) radio.checked = position === answer.position;
    },
  };
}

export function writtenForm(root: HTMLElement, events: FormEvents): Form {
  const box = find<HTMLTextAreaElement>(ANSWER, root);
  box.addEventListener("input", events.changed);
  return {
    read: () => ({ kind: "written", text: box.value }),
    write(answer) {
      if (answer.kind === "written") box.value = answer.text;
    },
  };
}

export function codeForm(root: HTMLElement, events: FormEvents): Form {
  const cell = privateCell(root);
  cell.addEventListener("edit", events.changed);
  return {
    read: () => ({ kind: "code", code: cell.code }),
    write(answer) {
      if (answer.kind === "code" && answer.code !== cell.code) cell.code = answer.code;
    },
  };
}

/** Brings to life the cell inside `container`. It neither sees nor changes the lesson's names. */
export function privateCell(container: HTMLElement): Cell {
  const cell = new Cell(find("[data-testid='cell']", container));
  void cell.loadEditor();
  return cell;
}
