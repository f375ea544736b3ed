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
    {},
    element("p", {}, say("practice.today_lead")),
    element("p", { class: "practice-progress" }, bar, tally),
    await questionsOf(set),
    ending,
  );
  const showProgress = () => {
    const done = items.filter((item) => isDone(diary, set, item)).length;
    bar.value = done;
    tally.textContent = say("practice.done", { done, count: items.length });
    const next = done === items.length ? whatNext("practice.set_done", redraw) : undefined;
    // Left alone while its words hold, so that it is not read out again at each keystroke.
    if (ending.textContent !== (next?.textContent ?? "")) ending.replaceChildren(next ?? "");
  };
  view.addEventListener("work", showProgress);
  showProgress();
  return view;
}

function whatNext(heading: string, redraw: () => void): HTMLElement {
  const { due, ahead, wait = 1 } = outlook(diary);
  const when = new Intl.RelativeTimeFormat(language, { numeric: wait === 1 ? "auto" : "always" }).format(wait, "day");
  const offer = (label: string, ids: string[]) =>
    ids.length > 0 &&
    button(say(label), () => {
      startSet(diary, ids);
      redraw();
    });
  return element(
    "section",
    { class: "card", "data-testid": "what-next" },
    element("h2", {}, say(heading)),
    element("p", {}, due.length ? say("practice.more_due", { count: due.length }) : say("practice.next_due", { when })),
    element("p", { class: "actions" }, offer("practice.another_set", due) || offer("practice.ahead", ahead)),
  );
}
