/** Brings values from a file or another tab into a store, by the rule of copies.ts. */
import type { Store } from "../platform/store";
import { type Copy, checkedStamp, meet, type Side, settle } from "./copies";
import { givenIn, joinedAttempts, readWork, type Work } from "./exercise/work";

/** Both copies have changed. An exercise's answer and its scratch code meet apart; anything else meets whole. */
export interface Dispute {
  key: string;
  part: "answer" | "scratch" | "whole";
  here: Copy;
  incoming: Copy;
}

/** A side for each dispute, or undefined to change nothing. */
export type Ask = (disputes: Dispute[]) => Promise<Side[] | undefined>;

/** Given two values that have both changed, may join what does not clash, so that only the rest is asked about. */
export type Reconcile = (here: unknown, incoming: unknown) => [here: unknown, incoming: unknown];

type Pick = (part: Dispute["part"], here?: Copy, incoming?: Copy) => { side: Side; stamp?: Copy["stamp"] };

/** False if the person backed out. With nothing to ask, all is saved before this returns. */
export async function bringIn(
  store: Store,
  values: [string, unknown][],
  ask: Ask,
  reconcile?: Reconcile,
): Promise<boolean> {
  const before = new Map(values.map(([key]) => [key, store.load(key)]));
  const mergeAll = (choose: (dispute: Dispute) => Side) =>
    values.map(([key, value]): [string, unknown] => [
      key,
      merged(before.get(key), value, picker(key, choose), reconcile),
    ]);

  const disputes: Dispute[] = [];
  let results = mergeAll((dispute) => {
    disputes.push(dispute);
    return "here";
  });
  if (disputes.length) {
    const sides = (await ask(disputes))?.values();
    if (!sides) return false;
    results = mergeAll(() => sides.next().value ?? "here");
  }
  const overtaken = results.filter(([key]) => !isSame(store.load(key), before.get(key)));
  for (const result of results) {
    if (!overtaken.includes(result) && !isSame(result[1], before.get(result[0]))) store.save(...result);
  }
  // Another tab wrote these while the question was open, so they meet again.
  return overtaken.length === 0 || bringIn(store, overtaken, ask, reconcile);
}

function picker(key: string, choose: (dispute: Dispute) => Side): Pick {
  return (part, here, incoming) => {
    if (!here || !incoming) return { side: incoming ? "incoming" : "here", stamp: (incoming ?? here)?.stamp };
    const meeting = meet(here, incoming);
    const side = meeting === "both" ? choose({ key, part, here, incoming }) : meeting;
    return { side, stamp: settle(here, incoming, side).stamp };
  };
}

function merged(here: unknown, incoming: unknown, pick: Pick, reconcile?: Reconcile): unknown {
  if (here === undefined) return incoming;
  const [ownWork, otherWork] = [readWork(here), readWork(incoming)];
  if (ownWork && otherWork) return mergedWork({ here: ownWork, incoming: otherWork }, pick);
  if (reconcile && meet(wholeCopy(here), wholeCopy(incoming)) === "both")
    return merged(...reconcile(here, incoming), pick);
  const { side, stamp } = pick("whole", wholeCopy(here), wholeCopy(incoming));
  const kept = side === "here" ? here : incoming;
  return stamp && isRecord(kept) ? { ...kept, stamp } : kept;
}

function mergedWork(works: Record<Side, Work>, pick: Pick): Work {
  const { here, incoming } = works;
  const answer = pick("answer", answerCopy(here), answerCopy(incoming));
  const scratch = pick("scratch", scratchCopy(here), scratchCopy(incoming));
  const kept = works[answer.side];
  const sameFigures = [here, incoming].filter(({ variant }) => variant === kept.variant);
  const history = joinedAttempts(here.history, incoming.history);
  const untimed = Math.max(...[here, incoming].map((work) => work.attempts - work.history.length));
  return {
    ...kept,
    stamp: answer.stamp,
    attempts: untimed + history.length,
    history,
    hints: Math.max(...sameFigures.map(({ hints }) => hints)),
    solutionSeen: sameFigures.some(({ solutionSeen }) => solutionSeen),
    scratch: works[scratch.side].scratch,
    scratchStamp: scratch.stamp,
    solved: here.solved || incoming.solved,
  };
}

function answerCopy(work: Work): Copy | undefined {
  return (work.answer ?? work.stamp) && { value: givenIn(work), stamp: work.stamp };
}

function scratchCopy({ scratch, scratchStamp }: Work): Copy | undefined {
  return scratch === undefined ? undefined : { value: scratch, stamp: scratchStamp };
}

function wholeCopy(saved: unknown): Copy {
  if (!isRecord(saved)) return { value: saved };
  const { stamp, ...value } = saved;
  return { value, stamp: checkedStamp(stamp) };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
