/**
 * The one rule for two copies of anything meeting. A copy that was made from the other replaces it. Where both have
 * changed, the person chooses. Clocks only say which to offer, so a wrong clock loses nothing.
 */

/** Edits made one after another on one page: a random name, and how many there were. */
type Run = [name: string, count: number];

export interface Stamp {
  /** By the device's clock, or "" if unknown. */
  changedAt: string;
  /** The edits that led to this copy. The last is its own. */
  edits: Run[];
}

/** What the first release saved has no stamp. */
export interface Copy<Value = unknown> {
  value: Value;
  stamp?: Stamp;
}

export type Side = "here" | "incoming";

/** Forgetting older runs costs at most a needless question. */
const MOST_RUNS = 20;
/** Only the page that began a run continues it, and only from its end, so a run never forks. */
const ownRuns = new Map<string, number>();

/** The stamp of a change made now to a copy that had `previous`. */
export function stamped(previous?: Stamp): Stamp {
  const edits = previous?.edits ?? [];
  const last = edits.at(-1);
  const continues = last && ownRuns.get(last[0]) === last[1];
  const run: Run = continues ? [last[0], last[1] + 1] : [Math.random().toString(36).slice(2, 10), 1];
  ownRuns.set(...run);
  return { changedAt: new Date().toISOString(), edits: joined(edits, [run]) };
}

/** For a copy of which only the time is known. */
export function stampAt(changedAt: string): Stamp {
  return { changedAt, edits: [] };
}

/** The side that may stay with no question asked, or "both" when the person must choose. */
export function meet(here: Copy | undefined, incoming: Copy | undefined): Side | "both" {
  if (!here || !incoming) return incoming ? "incoming" : "here";
  const isAhead = comesFrom(here, incoming);
  if (isAhead !== comesFrom(incoming, here)) return isAhead ? "here" : "incoming";
  return JSON.stringify(here.value) === JSON.stringify(incoming.value) ? "here" : "both";
}

/** The copy to save once `side` is chosen. It supersedes both, so the same question is not asked again. */
export function settle<Value>(here: Copy<Value>, incoming: Copy<Value>, side: Side): Copy<Value> {
  const [kept, other] = side === "here" ? [here, incoming] : [incoming, here];
  if (!kept.stamp && !other.stamp) return kept;
  const choice = meet(here, incoming) === side ? [] : stamped().edits;
  const edits = joined(other.stamp?.edits ?? [], kept.stamp?.edits ?? [], choice);
  return { value: kept.value, stamp: { changedAt: kept.stamp?.changedAt ?? "", edits } };
}

/** Undefined unless both times are known and differ. */
export function newer(here: Copy, incoming: Copy): Side | undefined {
  const lead = Date.parse(here.stamp?.changedAt ?? "") - Date.parse(incoming.stamp?.changedAt ?? "");
  return lead ? (lead > 0 ? "here" : "incoming") : undefined;
}

/** A stamp from a file. A damaged one is as good as none: the person is asked. */
export function checkedStamp(value: unknown): Stamp | undefined {
  const { changedAt, edits } = (value ?? {}) as Partial<Stamp>;
  const isRun = (run: unknown) => Array.isArray(run) && typeof run[0] === "string" && Number.isSafeInteger(run[1]);
  if (typeof changedAt !== "string" || !Array.isArray(edits) || !edits.every(isRun)) return undefined;
  return { changedAt: Number.isNaN(Date.parse(changedAt)) ? "" : changedAt, edits: joined(edits) };
}

function comesFrom(copy: Copy, origin: Copy): boolean {
  const last = origin.stamp?.edits.at(-1);
  return !!last && !!copy.stamp?.edits.some(([name, count]) => name === last[0] && count >= last[1]);
}

/** Each run once, with its highest count, in the place of its last mention. */
function joined(...lists: Run[][]): Run[] {
  const counts = new Map<string, number>();
  for (const [name, count] of lists.flat()) {
    const highest = Math.max(count, counts.get(name) ?? 0);
    counts.delete(name);
    counts.set(name, highest);
  }
  return [...counts].slice(-MOST_RUNS);
}
