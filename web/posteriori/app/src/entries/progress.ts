/** Shows, in each list of lessons, how many exercises the student has solved. */
import { isSolved } from "../model/exercise/practice";
import { find } from "../platform/dom";
import { say } from "../platform/messages";

function showLesson(item: HTMLElement) {
  const exercises = item.dataset.exercises?.split(" ").filter(Boolean) ?? [];
  const [solved, count] = [exercises.filter(isSolved).length, exercises.length];
  if (solved > 0) {
    item.style.setProperty("--solved", String(solved / count));
    item.classList.toggle("complete", solved === count);
    find(".lesson-tally", item).textContent = say("progress.solved", { solved, count });
  }
  return { item, solved, count };
}

function showProgress(): void {
  const listed = [...document.querySelectorAll<HTMLElement>(".lesson-list > li")].map(showLesson);
  const lessons = listed.filter(({ item }) => !item.closest(".lesson-route"));
  const furthest = lessons.map(({ solved }) => solved > 0).lastIndexOf(true);
  const button = document.querySelector<HTMLAnchorElement>(".resume a");
  if (furthest < 0 || !button) return;
  // Onwards from the furthest lesson begun, and only then back to any that were skipped.
  const next = [...lessons.slice(furthest), ...lessons].find(({ solved, count }) => solved < count);
  if (!next) return;
  const link = find<HTMLAnchorElement>("a", next.item);
  button.href = link.href;
  button.textContent = say("progress.resume", { lesson: link.textContent ?? "" });
}

showProgress();
// Back from a lesson the page may be restored as it was, and another tab may solve something meanwhile.
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
