import { type Assignment, checkedAssignment, FORMAT_VERSION, Refusal } from "../../model/assignment/assignment";
import { BadLink, fromFragment, toFragment } from "../../platform/fragment";
import { language, say } from "../../platform/messages";
import { siteUrl } from "../../platform/site";

export async function linkTo(assignment: Assignment): Promise<string> {
  return siteUrl(`${language}/assignment/`) + (await toFragment("assignment", assignment.version, assignment));
}

/** Rejects with a BadLink or a Refusal. */
export async function assignmentIn(link: string): Promise<Assignment> {
  const value = await fromFragment("assignment", FORMAT_VERSION, link.slice(link.indexOf("#")));
  if (value === undefined) throw new Refusal("missing");
  return checkedAssignment(value);
}

export function linkProblem(error: unknown): string {
  if (error instanceof BadLink) return error.message;
  if (!(error instanceof Refusal)) return say("assignment.not_loaded");
  return say(error.reason === "missing" ? "assignment.no_link" : "share.cut_off");
}
