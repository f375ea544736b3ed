/** Starts exercises: those that a lesson was built with, or one made from its asset, as for an assignment. */

import { fill, type PageExercise, variantOf } from "../../model/exercise/data";
import { lessonKey } from "../../model/exercise/lesson-key";
import { element, find } from "../../platform/dom";
import { savesData, siteUrl } from "../../platform/site";
import { type Settings, Widget } from "./widget";

const PATIENCE_MS = 30_000;
const fetched = new Map<string, Promise<PageExercise>>();

/** `url` is from the site's root. A failed download is tried again at the next call. */
export function fetchExercise(url: string): Promise<PageExercise> {
  const exercise = fetched.get(url) ?? download(url);
  fetched.set(url, exercise);
  exercise.catch(() => fetched.delete(url));
  return exercise;
}

async function download(url: string): Promise<PageExercise> {
  const response = await fetch(siteUrl(url), { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.json();
}

/** A working exercise, to put on any page that has the site's styles and messages. */
export function createExercise(exercise: PageExercise, settings: Settings): HTMLElement {
  const host = element("div");
  host.innerHTML = fill(exercise.markup, variantOf<{ values: string[] }>(exercise, settings.variant ?? 0).values);
  new Widget(host, async () => exercise, settings);
  return host;
}

export function mountExercises(): void {
  for (const host of document.querySelectorAll<HTMLElement>("[data-exercise-asset]")) {
    const exercise = () => fetchExercise(host.dataset.exerciseAsset ?? "");
    const key = lessonKey(find(".exercise", host).dataset.exercise ?? "");
    new Widget(host, exercise, { key, feedback: true, solutions: true });
    // Fetched while the student reads or types, so that Check answers at once.
    host.addEventListener("focusin", exercise, { once: true });
    if (!savesData()) new IntersectionObserver(([entry]) => entry?.isIntersecting && exercise()).observe(host);
  }
}
