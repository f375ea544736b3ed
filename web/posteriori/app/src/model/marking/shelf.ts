/** The teacher's assignments, in the store. */
import { load, save, savedKeys } from "../../platform/store";
import { type Assignment, FORMAT_VERSION } from "../assignment/assignment";
import type { Copy, Stamp } from "../copies";

export const ASSIGNMENTS = "teacher/assignment/";
export const MARKING = "teacher/marking/";

export function newAssignment(): Assignment {
  // The time comes first so that ids sort by age.
  const id = Date.now().toString(36) + crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36);
  const blank = { title: "", instructions: "", due: "", items: [], feedback: false, solutions: false };
  return { version: FORMAT_VERSION, id, ...blank };
}

/** The newest first. */
export function savedAssignments(): Assignment[] {
  return savedKeys(ASSIGNMENTS)
    .flatMap((key) => savedAssignment(key.slice(ASSIGNMENTS.length))?.value ?? [])
    .reverse();
}

export function savedAssignment(id: string): Copy<Assignment> | undefined {
  const saved = load<Assignment & { stamp?: Stamp }>(ASSIGNMENTS + id);
  if (!saved) return undefined;
  const { stamp, ...value } = saved;
  return { value, stamp };
}

export function saveAssignment({ value, stamp }: Copy<Assignment>): void {
  save(ASSIGNMENTS + value.id, { ...value, stamp });
}

export function deleteAssignment({ id }: Assignment): void {
  for (const key of [ASSIGNMENTS + id, ...savedKeys(`${MARKING}${id}/`)]) save(key, undefined);
}
