/** A student's work as the text that the platform keeps for her in `suspend_data`: see docs/formats.md. */
import { pack, unpack } from "../../platform/packing";
import { checkedText, fieldsOf, Refusal } from "../assignment/assignment";
import { LARGEST_HAND_IN } from "../assignment/hand-in";
import { checkedStamp, type Stamp } from "../copies";
import { readWork, type Work } from "../exercise/work";

const VERSION = 1;

/** Stands for an answer that did not fit, so that another device neither misses it nor lowers the score. */
export interface Away {
  stamp: Stamp;
  share: number;
}

export interface State {
  assignment: string;
  /** By exercise. */
  works: Record<string, Work>;
  away: Record<string, Away>;
  /** What each answer earned, by its hash. */
  earned: Record<string, number>;
  /** The edits to a lesson's cells, by key. */
  drafts: Record<string, unknown>;
}

export type Part = { kind: "answer" | "scratch"; exercise: string } | { kind: "drafts" | "attempts" };

/** `text` is missing if nothing fits. */
export interface Fitted {
  text?: string;
  leftOut: Part[];
}

/** As much as fits in `room` characters, in whole parts: answers first, the shortest first. */
export async function fitted(state: State, room: number, shareOf: (exercise: string) => number): Promise<Fitted> {
  const attempt = async (leftOut: Part[]) => {
    const text = `posteriori.${VERSION}.${await pack(JSON.stringify(without(state, leftOut, shareOf)))}`;
    // One character is kept for the space that `Platform` adds to send it again.
    return text.length < room ? { text, leftOut } : undefined;
  };
  const whole = await attempt([]);
  if (whole) return whole;
  const parts = partsOf(state);
  let best = await attempt(parts);
  if (!best) return { leftOut: parts };
  for (const part of parts) best = (await attempt(best.leftOut.filter((other) => other !== part))) ?? best;
  return best;
}

/** Undefined for a student who has not begun. Throws a Refusal. */
export async function readState(text: string, assignment: string): Promise<State | undefined> {
  if (!text.trim()) return undefined;
  const [name, version, data = ""] = text.trim().split(".");
  if (name === "posteriori" && Number(version) > VERSION) throw new Refusal("other_version");
  const fields = await unpack(data, LARGEST_HAND_IN)
    .then((json) => fieldsOf(JSON.parse(json)))
    .catch(damaged);
  if (checkedText(fields.assignment) !== assignment) throw new Refusal("other_assignment");
  return {
    assignment,
    works: mapped(fieldsOf(fields.works), (work) => readWork(work) ?? damaged()),
    away: mapped(fieldsOf(fields.away), (away) => {
      const { stamp, share } = fieldsOf(away);
      return { stamp: checkedStamp(stamp) ?? damaged(), share: checkedShare(share) };
    }),
    earned: mapped(fieldsOf(fields.earned), checkedShare),
    drafts: fieldsOf(fields.drafts),
  };
}

function partsOf({ works, drafts }: State): Part[] {
  const each = (kind: "answer" | "scratch") =>
    Object.entries(works)
      .filter(([, work]) => work[kind] !== undefined)
      .sort(([, one], [, other]) => JSON.stringify(one[kind]).length - JSON.stringify(other[kind]).length)
      .map(([exercise]): Part => ({ kind, exercise }));
  const parts = [...each("answer"), ...each("scratch")];
  if (Object.keys(drafts).length > 0) parts.push({ kind: "drafts" });
  if (Object.values(works).some(({ attempts }) => attempts > 0)) parts.push({ kind: "attempts" });
  return parts;
}

/** A part goes with its stamp, so the copy that has it takes this one for no change at all. */
function without(state: State, parts: Part[], shareOf: (exercise: string) => number): State {
  const rest = { ...state, works: mapped(state.works, (work) => ({ ...work })), away: { ...state.away } };
  for (const part of parts) {
    if (part.kind === "drafts") rest.drafts = {};
    if (part.kind === "attempts") rest.works = mapped(rest.works, (work) => ({ ...work, attempts: 0, history: [] }));
    if (!("exercise" in part)) continue;
    const work = rest.works[part.exercise] as Work;
    if (part.kind === "scratch") Object.assign(work, { scratch: undefined, scratchStamp: undefined });
    else {
      if (work.stamp) rest.away[part.exercise] ??= { stamp: work.stamp, share: shareOf(part.exercise) };
      Object.assign(work, { answer: undefined, stamp: undefined });
    }
  }
  return rest;
}

function mapped<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

function checkedShare(value: unknown): number {
  return typeof value === "number" && value >= 0 && value <= 1 ? value : damaged();
}

function damaged(): never {
  throw new Refusal("damaged");
}
