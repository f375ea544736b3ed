/** A teacher's saved values in words, for when "My work" imports another copy of one. It runs on any page. */
import type { Assignment } from "../../model/assignment/assignment";
import { type Decisions, isDecisions } from "../../model/marking/decisions";
import { savedAssignment } from "../../model/marking/shelf";
import { formatNumber, say } from "../../platform/messages";
import type { NumberOf } from "../../widgets/exercise/numbers";

export function describeMarking(key: string, value: unknown, numberOf: NumberOf): { title: string; text: string } {
  const [, area, id = "", kind = "", rest = ""] = key.split("/");
  const assignment = savedAssignment(id)?.value.title ?? "";
  if (area === "assignment") {
    const { title, due, instructions, items, feedback, solutions } = value as Assignment;
    const lines = items.map(
      ({ exercise, points }, at) => `${at + 1}. ${numberOf(exercise)} (${formatNumber(points, 6)})`,
    );
    const access = [feedback && say("marks.feedback_open"), solutions && say("marks.solutions_open")];
    const text = [title, due.replace("T", " "), instructions, ...lines, ...access].filter(Boolean).join("\n");
    return { title: assignment, text };
  }
  if (!isDecisions(value)) {
    const title = say(kind === "class" ? "marks.class_list" : kind === "weight" ? "marks.weight" : "marks.settings");
    return { title: `${assignment}: ${title}`, text: typeof value === "string" ? value : JSON.stringify(value) };
  }
  return { title: `${assignment}: ${rest.replaceAll("-", " ").trim()}`, text: decisionsInWords(value, numberOf) };
}

export function decisionsInWords(value: Decisions, numberOf: NumberOf): string {
  const rulings = Object.entries(value.rulings).map(([answerKey, { share, comment }]) => {
    const remarks = [share !== undefined && `${formatNumber(100 * share)}%`, comment].filter(Boolean);
    return remarks.length > 0 && `${numberOf(answerKey.slice(0, answerKey.lastIndexOf(":")))}: ${remarks.join(" — ")}`;
  });
  const grade = value.grade !== undefined && say("marks.grade", { grade: formatNumber(value.grade) });
  return [grade, value.comment, ...rulings].filter(Boolean).join("\n");
}
