/** The exercises that practice draws on, as the builder lists them in the page, and the student's work on them. */
import type { PageExercise } from "../../model/exercise/data";
import { Diary, type Listed } from "../../model/practice/diary";
import { answerKey, type Sitting } from "../../model/practice/records";
import { element, embeddedJson } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { browserStore, savedKeys } from "../../platform/store";
import { createExercise, fetchExercise } from "../../widgets/exercise/mount";

const listed = embeddedJson<(Listed & { url: string })[]>("#practice-exercises");

export const diary = new Diary({ ...browserStore, keys: savedKeys }, listed);

/** A widget follows its saved work for as long as the page lives, so each is made once. */
const widgets = new Map<string, HTMLElement>();

export function exerciseById(id: string): Promise<PageExercise> {
  return fetchExercise(listed.find((exercise) => exercise.id === id)?.url ?? "");
}

/** A sitting's exercises, to be answered. An exam gives no help and no feedback. */
export async function questionsOf(sitting: Sitting): Promise<HTMLElement> {
  const isOpen = sitting.kind === "daily";
  const questions = diary.itemsOf(sitting).map(async (item) => {
    const exercise = await exerciseById(item.exercise);
    const key = answerKey(sitting, item);
    const help = { feedback: isOpen, solutions: isOpen, hints: isOpen, passages: isOpen };
    const widget = widgets.get(key) ?? createExercise(exercise, { key, variant: item.variant, ...help });
    widgets.set(key, widget);
    return widget;
  });
  return numbered("h2", await Promise.all(questions));
}

export function numbered(level: "h2" | "h3", questions: HTMLElement[]): HTMLElement {
  const sections = questions.map((question, at) =>
    element("section", {}, element(level, {}, say("practice.question", { place: at + 1 })), question),
  );
  return element("div", { class: "prose practice-questions" }, ...sections);
}

export function dateOf(time: string): string {
  return new Date(time).toLocaleDateString(language, { day: "numeric", month: "long" });
}

/** A copy of one of the page's templates. */
export function fromTemplate(id: string): DocumentFragment {
  return document.importNode((document.getElementById(id) as HTMLTemplateElement).content, true);
}
