/** Asks who is there. The first screen knows nothing of whoever came before, and no slip opens a classmate's answers. */
import { type Assignment, hasNumber, Refusal, type Student } from "../../model/assignment/assignment";
import { ANSWERS, isSameNumber, isSameStudent, LAST_STUDENT, movedTo } from "../../model/assignment/drawer";
import { type HandIn, oneLine } from "../../model/assignment/hand-in";
import { isEditedSinceCopied, sortedByOwner } from "../../model/assignment/originals";
import { readWork } from "../../model/exercise/work";
import { type Ask, bringIn } from "../../model/merging";
import { button, element, find } from "../../platform/dom";
import { say } from "../../platform/messages";
import { browserStore, isUnsaved, load, savedKeys } from "../../platform/store";
import { actions } from "../../widgets/dialog/dialog";
import { resumeButtons } from "./resuming";

export interface Arrival {
  student: Student;
  /** Keys of her answers that version 1 saved with no name, and that her drawer has yet to get. */
  nameless: string[];
  handIn?: HandIn;
}

export function askWho(assignment: Assignment, begin: (arrival: Arrival) => void): void {
  const [name, number] = [find<HTMLInputElement>("#name"), find<HTMLInputElement>("#number")];
  const [problem, question] = [find("#sign-in-problem"), find("#sign-in-question")];
  const typed = () => ({ name: oneLine(name.value), number: oneLine(number.value) });
  const complain = (message = "") => {
    question.replaceChildren();
    problem.textContent = message;
  };

  async function admit(student: Student, handIn?: HandIn): Promise<void> {
    const { own, originals, nameless, others } = sortedByOwner(savedKeys(ANSWERS), student);
    // Version 1 kept one name: that of the last student, who is then the owner of what has her number.
    const last = load<Student>(LAST_STUDENT);
    const owner = nameless.length > 0 && last && isSameNumber(last, student) ? last : undefined;
    let isHers = !!owner && isSameStudent(owner, student);
    if (own.length === 0 && !isHers && (owner || others.length > 0)) {
      await askInline(question, say("assignment.other_name", { ...student }), say("assignment.start_apart"));
    }
    if (nameless.length > 0 && !owner) {
      const answers = [say("assignment.nameless_yes"), say("assignment.nameless_no")];
      isHers = (await askInline(question, say("assignment.nameless", { ...student }), ...answers)) === 0;
    }
    begin({ student, nameless: [...(isHers ? nameless : []), ...originals.filter(isEditedSinceCopied)], handIn });
  }

  async function resume(handIn: HandIn): Promise<void> {
    complain();
    const student = hasNumber(typed()) && typed().name ? typed() : undefined;
    if (await isOwnHandIn(handIn, student, question)) await admit(student ?? handIn.student, handIn);
  }

  const form = find("#sign-in");
  form.addEventListener("input", () => complain());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const student = typed();
    if (student.name && hasNumber(student)) return void admit(student);
    complain(say(student.name ? "assignment.number_needed" : "assignment.name_needed"));
    (student.name ? number : name).focus();
  });
  find(":scope > .actions", form).append(...resumeButtons(assignment, resume, complain));
}

/** A Downloads folder may hold classmates' files. Another number is refused, and another name is asked about. */
export async function isOwnHandIn(handIn: HandIn, student: Student | undefined, place: HTMLElement): Promise<boolean> {
  if (student && isSameStudent(student, handIn.student)) return true;
  if (student && !isSameNumber(student, handIn.student)) throw new Refusal("other_student");
  const { name } = handIn.student;
  const answers = [say("assignment.file_mine", { name }), say("dialog.cancel")];
  return (await askInline(place, say("assignment.file_whose", { name }), ...answers)) === 0;
}

/** Puts saved answers under this student's name. Gives those of the keys whose answers are safely stored there. */
export async function copyAnswers(keys: string[], student: Student, ask: Ask): Promise<string[]> {
  const copies = keys.map((key): [string, unknown] => [movedTo(student, key), readWork(load(key)) ?? load(key)]);
  return (await bringIn(browserStore, copies, ask)) ? keys.filter((key) => !isUnsaved(movedTo(student, key))) : [];
}

/** The position of the answer pressed. The question takes the focus, so that a second Enter answers nothing. */
function askInline(place: HTMLElement, question: string, ...answers: string[]): Promise<number> {
  return new Promise((resolve) => {
    const choose = (position: number) => () => {
      place.replaceChildren();
      resolve(position);
    };
    const words = element("div", { tabindex: -1 }, question);
    place.replaceChildren(words, actions(...answers.map((answer, position) => button(answer, choose(position)))));
    words.focus();
  });
}
