/** How both the student's and the teacher's page put an assignment into words. */

import { type Assignment, nameWords, type Student } from "../../model/assignment/assignment";
import { language, say } from "../../platform/messages";

const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 2, useGrouping: false });

export const formatPoints = decimal.format;

export function pointsLabel(points: number): string {
  return say(points === 1 ? "assignment.one_point" : "assignment.points", { points: formatPoints(points) });
}

export function totalLabel(items: { points: number }[]): string {
  return pointsLabel(items.reduce((sum, { points }) => sum + points, 0));
}

export function dueLabel({ due }: Assignment): string {
  if (!due) return "";
  const hasTime = due.includes("T");
  const date = new Date(`${due}${hasTime ? "" : "T00:00"}Z`);
  const style = { dateStyle: "full", timeStyle: hasTime ? "short" : undefined, timeZone: "UTC" } as const;
  return say("assignment.due", { date: date.toLocaleString(language, style) });
}

export function fileName(parts: string[], extension: string): string {
  return `${parts.map((part) => nameWords(part).join("-").slice(0, 40)).join("_")}.${extension}`;
}

export function nameAndNumber({ name, number }: Student): string {
  return name && number ? `${name} (${number})` : name || number;
}
