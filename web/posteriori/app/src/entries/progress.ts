/** Shows, in each list of lessons and beside the button that resumes, how many exercises the student has solved. */
import { isSolved, watchProgress } from "../model/exercise/progress";
import { find } from "../platform/dom";
import { say } from "../platform/messages";

const resume = document.querySelector<HTMLElement>(".resume");
const [onwards, practice] = resume?.querySelectorAll("a") ?? [];
const start = { href: onwards?.getAttribute("href") ?? "", text: onwards?.textContent ?? "" };

function showLesson(item: HTMLElement) {
  const exercises = item.dataset.exercises?.split(" ").filter(Boolean) ?? [];
  const [solved, count] = [exercises.filter(isSolved).length, exercises.length];
  if (count > 0) {
    item.style.setProperty("--solved", String(solved / count));
    item.classList.toggle("complete", solved === count);
    const words = solved ? "progress.solved" : count === 1 ? "progress.exercise" : "progress.exercises";
    find(".lesson-tally", item).textContent = say(words, { solved, count });
  }
  return { item, exercises, solved, count };
}

function showProgress(): void {
  const listed = [...document.querySelectorAll<HTMLElement>(".lesson-list > li")].map(showLesson);
  const lessons = listed.filter(({ item }) => !item.closest(".lesson-route"));
  if (!resume || !onwards) return;
  const exercises = [...new Set(lessons.flatMap((lesson) => lesson.exercises))];
  const [solved, count] = [exercises.filter(isSolved).length, exercises.length];
  const furthest = lessons.map((lesson) => lesson.solved > 0).lastIndexOf(true);
  // Onwards from the furthest lesson begun, and only then back to any that were skipped.
  const next = solved > 0 && [...lessons.slice(furthest), ...lessons].find((lesson) => lesson.solved < lesson.count);
  const link = next && find<HTMLAnchorElement>("a", next.item);
  const isAllSolved = solved > 0 && !link;
  onwards.hidden = isAllSolved;
  onwards.href = link ? link.href : start.href;
  onwards.textContent = link ? say("progress.resume", { lesson: link.textContent ?? "" }) : start.text;
  practice?.classList.toggle("primary", isAllSolved);
  find("label", resume).hidden = solved === 0;
  find<HTMLProgressElement>("progress", resume).value = solved && solved / count;
  find("label span", resume).textContent = say(isAllSolved ? "progress.all_solved" : "progress.in_all", {
    solved,
    count,
  });
}

showProgress();
watchProgress(showProgress);
