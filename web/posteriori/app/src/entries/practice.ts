/** The practice page. The address says which view is on show: #today, #exam, #exam/ID or #slips. */
import { diary } from "../features/practice/course";
import { examList, examView } from "../features/practice/exam";
import { slipsView } from "../features/practice/slips";
import { showsOldSet, todayView } from "../features/practice/today";
import { SITTINGS } from "../model/practice/records";
import { button, element, find } from "../platform/dom";
import { say } from "../platform/messages";
import { watch } from "../platform/store";

const holder = find("#practice-view");
let drawings = 0;

async function viewOf(name: string, id?: string): Promise<(Node | string)[]> {
  if (diary.isTooNew) return [element("p", { class: "alert" }, say("practice.too_new"))];
  if (name === "exam") return [await examView(moveOn, id)];
  if (name === "slips") return [await slipsView()];
  return [examList(false), await todayView(moveOn)];
}

async function draw(): Promise<void> {
  const drawing = ++drawings;
  const [wanted = "", id] = location.hash.slice(1).split("/");
  const name = ["exam", "slips"].includes(wanted) ? wanted : "today";
  for (const tab of document.querySelectorAll<HTMLAnchorElement>(".practice-tabs a")) {
    tab.setAttribute("aria-current", String(tab.hash === `#${name}`));
  }
  const view = await viewOf(name, id).catch((reason) => {
    console.warn(reason);
    return [element("p", { class: "alert" }, say("practice.not_loaded")), button(say("practice.try_again"), moveOn)];
  });
  if (drawing === drawings) holder.replaceChildren(...view);
}

/** After the student's own step, which takes away the button that had the focus. */
async function moveOn(): Promise<void> {
  await draw();
  holder.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// The link that skips the menu also changes the address.
addEventListener("hashchange", () => location.hash === "#content" || moveOn());
watch(SITTINGS, draw);
// She may have worked on a lesson in another tab. Questions and forms are left as she has them.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && (!holder.querySelector(".exercise, form") || showsOldSet(holder))) void draw();
});
draw();
