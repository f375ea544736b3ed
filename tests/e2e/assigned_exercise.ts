/** Lets a test put an exercise on a page as an assignment would. */

import { load } from "../../web/posteriori/app/src/platform/store";
import { createExercise, fetchExercise } from "../../web/posteriori/app/src/widgets/exercise/mount";

export async function show(url, settings) {
  document.querySelector("main").replaceChildren(createExercise(await fetchExercise(url), settings));
}

export { load };
