/** Names what an import disagrees about as the student knows it. What is stored has only ids and addresses. */
import { ANSWERS } from "../../model/assignment/drawer";
import type { Copy } from "../../model/copies";
import { isDraft } from "../../model/drafts/matching";
import type { Ask, Dispute } from "../../model/merging";
import { ANSWERS as PRACTICE_ANSWERS } from "../../model/practice/records";
import { element } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { siteUrl } from "../../platform/site";
import type { ShownDispute } from "../../widgets/copies/choose";
import { asking, shownWork } from "../../widgets/exercise/disputes";
import { numbersIn } from "../../widgets/exercise/numbers";
import { describeMarking } from "../teacher/describe";
import { MARKS } from "./owners";

export const askAboutImport: Ask = async (disputes) => {
  const list = await fetchExerciseList();
  return asking("file", (dispute) => shownDispute(dispute, list))(disputes);
};

/** That page has every number and title, so no other has to carry them. Empty if it cannot be had. */
async function fetchExerciseList(): Promise<Document> {
  // With this header, the service worker answers from its stored pages when there is no network.
  const html = await fetch(siteUrl(`${language}/exercises/`), { headers: { Accept: "text/html" } })
    .then((response) => response.text())
    .catch(() => "");
  const list = new DOMParser().parseFromString(html, "text/html");
  // A formula is there twice, and an exercise's link repeats its number.
  for (const repeated of list.querySelectorAll(".katex-mathml, .exercise-id")) repeated.remove();
  return list;
}

function shownDispute(dispute: Dispute, list: Document): ShownDispute {
  const { key, here, incoming } = dispute;
  if (isDraft(here.value) && isDraft(incoming.value)) {
    return {
      title: say("work.edit_of", { page: pageOf(key, list) }),
      here: { ...here, value: element("pre", {}, here.value.code) },
      incoming: { ...incoming, value: element("pre", {}, incoming.value.code) },
    };
  }
  if (key.startsWith("guess/")) {
    const shown = (copy: Copy) => ({ ...copy, value: String((copy.value as { text?: string } | null)?.text) });
    return { title: `${say("guess.yours")} · ${pageOf(key, list)}`, here: shown(here), incoming: shown(incoming) };
  }
  if (key.startsWith(MARKS)) {
    const numberOf = numbersIn(list);
    const [own, other] = [describeMarking(key, here.value, numberOf), describeMarking(key, incoming.value, numberOf)];
    return { title: own.title, here: { ...here, value: own.text }, incoming: { ...incoming, value: other.text } };
  }
  return shownWork(dispute, dispute.part === "whole" ? key : exerciseOf(key, list));
}

/** The title of the lesson that a draft or a guess is in. A page with no exercises goes by its address. */
function pageOf(key: string, list: Document): string {
  const slug = key.split("/").at(-2) ?? "";
  const link = list.querySelector(`section a[href*="/lessons/${CSS.escape(slug)}/"]`);
  return link?.closest("section")?.querySelector("h2")?.textContent ?? slug;
}

function exerciseOf(key: string, list: Document): string {
  const id = key.split(/[:/]/).at(-1) ?? "";
  const values = { id: numbersIn(list)(id) };
  const plain = say("exercise.exercise", values);
  const elsewhere = key.startsWith(ANSWERS)
    ? "work.in_assignment"
    : key.startsWith(PRACTICE_ANSWERS) && "work.in_practice";
  const name = elsewhere ? say(elsewhere, values) : plain;
  const title = list.querySelector(`[data-exercise="${CSS.escape(id)}"] a`)?.textContent?.trim();
  return title && title !== plain ? `${name} · ${title}` : name;
}
