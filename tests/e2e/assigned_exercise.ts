/** Lets a test put an exercise on a page as an assignment would. */

import { Sheet } from "../../web/posteriori/app/src/features/assignment/sheet";
import { load } from "../../web/posteriori/app/src/platform/store";
import { createExercise, fetchExercise } from "../../web/posteriori/app/src/widgets/exercise/mount";

export async function show(url, settings) {
  document.querySelector("main").replaceChildren(createExercise(await fetchExercise(url), settings));
}

/** A whole sheet for a student whom a platform has identified, on that platform's store. */
export async function showSheet(url, student, values) {
  const store = {
    load: (key) => values[key],
    save: (key, value) => Object.assign(values, { [key]: value }),
    watch() {},
  };
  const tasks = [{ place: 1, points: 1, exercise: await fetchExercise(url) }];
  const [exercises, unfinished] = [document.createElement("div"), document.createElement("div")];
  document.querySelector("main").replaceChildren(exercises, unfinished);
  new Sheet({ version: 2, id: "week3", feedback: true }, tasks, student, store).show(exercises, unfinished);
}

export { load };
