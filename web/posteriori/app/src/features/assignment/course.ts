/** The course's exercises, as the builder lists them in the page. */

import { type Assignment, FORMAT_VERSION } from "../../model/assignment/assignment";
import type { PageExercise } from "../../model/exercise/data";
import { embeddedJson } from "../../platform/dom";
import { fetchExercise } from "../../widgets/exercise/mount";

export interface Task {
  /** Its place in the assignment, from 1. */
  place: number;
  exercise: PageExercise;
  points: number;
}

/** An exercise has an asset for each version of the link, with that version's figures. */
let urls = new Map(Object.entries(embeddedJson<Record<string, string[]>>("#exercise-urls")));

const PATIENCE_MS = 5000;

/** The site may have been published again since this page was opened. Says whether any exercise is now another. */
export async function catchUp(): Promise<boolean> {
  const request = {
    cache: "no-cache",
    headers: { Accept: "text/html" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  } as const;
  const html = await fetch(location.pathname, request)
    .then((response) => response.text())
    .catch(() => ""); // With no network, the page's own list is the latest known.
  const listed = /id="exercise-urls"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
  const before = JSON.stringify([...urls]);
  if (listed) urls = new Map(Object.entries(JSON.parse(listed)));
  return JSON.stringify([...urls]) !== before;
}

export function exerciseById(id: string, version = FORMAT_VERSION): Promise<PageExercise> {
  return fetchExercise(urls.get(id)?.[version - 1] ?? "");
}

/** The assignment's exercises that the course still has. Rejects if one cannot be downloaded. */
export async function tasksOf({ items, version }: Assignment): Promise<Task[]> {
  const present = items.filter(({ exercise }) => urls.has(exercise));
  const exercises = await Promise.all(present.map(({ exercise }) => exerciseById(exercise, version)));
  return exercises.map((exercise, index) => ({ place: index + 1, exercise, points: present[index]?.points ?? 0 }));
}

export function removedFrom({ items }: Assignment): string[] {
  return items.map(({ exercise }) => exercise).filter((id) => !urls.has(id));
}
