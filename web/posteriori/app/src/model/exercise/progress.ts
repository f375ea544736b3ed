/** Progress on the exercises in lessons. */
import { load, watch } from "../../platform/store";
import { lessonKey } from "./lesson-key";
import type { Work } from "./work";

export function isSolved(id: string): boolean {
  return load<Work>(lessonKey(id))?.solved === true;
}

/** Calls `listener` after an import, work in another tab, or a return by the Back button. */
export function watchProgress(listener: () => void): void {
  watch(lessonKey(""), listener);
}
