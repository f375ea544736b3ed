/** What the page and the worker tell each other about data that code reads by URL. */

const MOST_KEPT_BYTES = 60 * 2 ** 20;
const MOST_KEPT = 200;

export interface Head {
  status: number;
  reason: string;
  /** After any redirections. */
  url: string;
  headers: [string, string][];
}

/** A download that later workers need not repeat. */
export interface Kept {
  address: string;
  head: Head;
  /** Not a Blob, which WebKit does not let a worker of an opaque origin read. */
  body: Uint8Array<ArrayBuffer>;
  /** In milliseconds, as Date.now() counts them. */
  until: number;
}

export interface Transfer {
  host: string;
  received: number;
  /** Zero when it is not known. */
  total: number;
}

export type ToWeb = { type: "web"; isOnline: boolean; kept: Map<string, Kept> };
/** Without `transfer`, nothing is being downloaded any more. */
export type FromWeb = { type: "web"; transfer?: Transfer; kept?: Kept };

/** The oldest downloads make room for the newest. */
export function keep(all: Map<string, Kept>, newest: Kept): void {
  all.delete(newest.address);
  all.set(newest.address, newest);
  let bytes = [...all.values()].reduce((sum, { body }) => sum + body.length, 0);
  for (const [address, { body }] of all) {
    if (bytes <= MOST_KEPT_BYTES && all.size <= MOST_KEPT) break;
    all.delete(address);
    bytes -= body.length;
  }
}
