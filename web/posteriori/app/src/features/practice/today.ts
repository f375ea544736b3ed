/** The day's set, and what comes after it. */
import { isDone, outlook, startSet, todaysSet } from "../../model/practice/daily";
import { button, element } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { diary, fromTemplate, questionsOf } from "./course";

export async function todayView(redraw: () => void): Promise<Node> {
  const set = todaysSet(diary);
  if (!set) return outlook(diary).wait ? whatNext("practice.nothing_due", redraw) : fromTemplate("nothing-tried");
  const items = diary.itemsOf(set);
  const bar = element("progress", { max: items.length, "aria-labelledby": "practice-tally" });
  const tally = element("span", { id: "practice-tally", "data-testid": "progress" });
  const ending = element("div", { role: "status" });
  const view = element(
    "div",
    { "data-set": set.id },
    element("p", {}, say("practice.today_lead")),
    element("p", { class: "practice-progress" }, bar, tally),
    await questionsOf(set),
    ending,
  );
  const showProgress = () => {
    const done = items.filter((item) => isDone(diary, set, item)).length;
    bar.value = done;
    tally.textContent = say("practice.done", { done, count: items.length });
    if (done === items.length && !ending.firstChild) ending.append(whatNext("practice.set_done", redraw));
  };
  view.addEventListener("work", showProgress);
  showProgress();
  return view;
}

/** A phone keeps a tab open for days, long after its set has stopped being the day's. */
export function showsOldSet(holder: HTMLElement): boolean {
  const shown = holder.querySelector<HTMLElement>("[data-set]");
  return shown !== null && shown.dataset.set !== todaysSet(diary)?.id;
}

function whatNext(heading: string, redraw: () => void): HTMLElement {
  const { due, ahead, wait = 1 } = outlook(diary);
  const when = new Intl.RelativeTimeFormat(language, { numeric: wait === 1 ? "auto" : "always" }).format(wait, "day");
  const goOn = () => {
    card.inert = true; // It stays on show while the questions download, and a second tap would start a second set.
    // Asked afresh, since she may have answered more in another tab.
    const now = outlook(diary);
    startSet(diary, now.due.length > 0 ? now.due : now.ahead);
    redraw();
  };
  const label = due.length > 0 ? "practice.another_set" : ahead.length > 0 && "practice.ahead";
  const card = element(
    "section",
    { class: "card", "data-testid": "what-next" },
    element("h2", {}, say(heading)),
    element("p", {}, due.length ? say("practice.more_due", { count: due.length }) : say("practice.next_due", { when })),
    label && element("p", { class: "actions" }, button(say(label), goOn)),
  );
  return card;
}
