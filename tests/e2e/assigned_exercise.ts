/** Lets a test put an exercise on a page as an assignment would. */
import { createExercise, fetchExercise } from "../../web/posteriori/app/src/exercise/mount";
import { load } from "../../web/posteriori/app/src/page/store";

export async function show(url, settings) {
  document.querySelector("main").replaceChildren(createExercise(await fetchExercise(url), settings));
}

export { load };
