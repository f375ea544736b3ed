/** Progress on the exercises in lessons. */
import { load } from "../../platform/store";
import { lessonKey } from "./lesson-key";
import type { Work } from "./work";

export function isSolved(id: string): boolean {
  return load<Work>(lessonKey(id))?.solved === true;
}
