/** Work on the exercises in lessons. An assignment uses keys of its own. */
import { load } from "../../platform/store";
import type { Work } from "./work";

export function practiceKey(id: string): string {
  return `exercise:${id}`;
}

export function isSolved(id: string): boolean {
  return load<Work>(practiceKey(id))?.solved === true;
}
