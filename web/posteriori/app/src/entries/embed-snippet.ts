/** At a lesson's foot: the iframe that shows one of its cells or exercises in another page. */
import { element, find } from "../platform/dom";
import { say } from "../platform/messages";
import { isOnThisComputer } from "../platform/site";

/** For the embed's own links, and for the feedback or output that a student's answer adds. */
const SPARE_HEIGHT = 240;

const panel = find(".embed-snippet");
const choice = find<HTMLSelectElement>("select", panel);
const snippet = find<HTMLTextAreaElement>("textarea", panel);
const status = find("[role='status']", panel);
const warning = isOnThisComputer ? say("lesson.embed_local") : "";

function showSnippet(): void {
  const url = new URL(panel.dataset.url ?? "", location.href);
  url.searchParams.set("show", choice.value);
  const height = (document.getElementById(choice.value)?.offsetHeight ?? 0) + SPARE_HEIGHT;
  const title = `${document.title}: ${choice.selectedOptions[0]?.text}`;
  const frame = element("iframe", { src: url.href, title, width: "100%", height, style: "border:0", loading: "lazy" });
  snippet.value = frame.outerHTML;
  status.textContent = warning;
}

panel.addEventListener("toggle", showSnippet);
choice.addEventListener("change", showSnippet);
find("button", panel).addEventListener("click", async () => {
  snippet.select();
  try {
    await navigator.clipboard.writeText(snippet.value);
    status.textContent = `${say("lesson.embed_copied")} ${warning}`;
  } catch {
    status.textContent = say("lesson.embed_copy_by_hand");
  }
});
