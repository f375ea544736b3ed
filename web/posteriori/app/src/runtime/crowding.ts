/** On a crowded link, downloads that can wait do wait, so that classmates who are still getting Python get it sooner. */
import { recall, remember } from "../platform/preferences";

const KEY = "link-crowded-until";
const CROWDED_BYTES_PER_MS = 125; // 1 Mbit/s
/** The time of a smaller download says more about the distance than about the crowd. */
const LEAST_BYTES = 200_000;
const REST_FACTOR = 4;
const LONGEST_REST_MS = 300_000;

/** After a slow download, the link is left to others for some times as long as that took. */
export function noteDownload(bytes: number, milliseconds: number): void {
  if (bytes < LEAST_BYTES || bytes / milliseconds > CROWDED_BYTES_PER_MS) return;
  const until = Date.now() + Math.min(REST_FACTOR * milliseconds, LONGEST_REST_MS);
  remember(KEY, String(Math.max(until, crowdedUntil())), "sessionStorage");
}

export async function untilUncrowded(): Promise<void> {
  while (Date.now() < crowdedUntil()) await new Promise((resume) => setTimeout(resume, crowdedUntil() - Date.now()));
}

function crowdedUntil(): number {
  return Number(recall(KEY, "sessionStorage"));
}
