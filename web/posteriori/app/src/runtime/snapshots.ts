/** Snapshots of a Python that has imported its libraries, made on this device, so that later workers skip all that. */
import { siteCache } from "../platform/cache";
import { site, siteUrl } from "../platform/site";
import { HAS_JSPI, WASM_PACK, WORKER_PACK } from "./worker/protocol";

export interface Snapshot {
  url: string;
  /** What was imported, as kernel/session/warming.py names it. */
  parts: string[];
  /** Those whose files it needs. */
  packs: string[];
  response: Response;
}

/** Each part has a pack that shows it to be on the device. These small ones go into every snapshot. */
export const SMALL_PARTS = [
  { name: "numpy.random", pack: "numpy.random" },
  { name: "pycore.models", pack: "pycore.models" },
];
/** These are only for code that shows their sign. A wrong guess costs time, and changes no result. */
const LARGE_PARTS = [
  { name: "matplotlib", pack: "matplotlib.figure", sign: /\b(matplotlib|seaborn)\b/ },
  { name: "pandas", pack: "pandas.rest", sign: /\b(pandas|seaborn)\b/ },
  { name: "scipy.stats", pack: "scipy.rest", sign: /\bscipy\b.*\bstats\b|\bsklearn\b/ },
];
export type Part = (typeof SMALL_PARTS)[number];

const FOLDER = siteUrl("snapshots/");
const HEADER = "Posteriori-Snapshot";
const MOST_LARGE_SNAPSHOTS = 2;
/** A snapshot must not take the room that the student's own files may need. */
const SPARE_BYTES = 200 * 2 ** 20;

export function largePartsFor(code: string): Part[] {
  return LARGE_PARTS.filter(({ sign }) => sign.test(code));
}

export function snapshotUrl(largeParts: Part[]): string {
  return FOLDER + ["numpy", ...largeParts.map(({ name }) => name)].join("+");
}

/** The one with as many of these parts as there is, and no other. */
export async function bestSnapshot(largeParts: Part[]): Promise<Snapshot | undefined> {
  let subsets: Part[][] = [[]];
  for (const part of largeParts) subsets = [...subsets.map((each) => [...each, part]), ...subsets];
  for (const url of subsets.map(snapshotUrl)) {
    const found = await storedSnapshot(url);
    if (found) return found;
  }
  return undefined;
}

/** Nothing, if it was made from other files than this page has. */
export async function storedSnapshot(url: string): Promise<Snapshot | undefined> {
  try {
    const response = (await (await siteCache)?.match(url)) as Response;
    const { parts, packs, origin } = JSON.parse(response.headers.get(HEADER) ?? "");
    return origin === originOf(packs) ? { url, parts, packs, response } : undefined;
  } catch {
    return undefined;
  }
}

/** By way of a Blob, which Chromium reads in half the time. One that cannot be read is as any other that is damaged. */
export function bytesOf({ response }: Snapshot): Promise<ArrayBuffer> {
  return response
    .blob()
    .then((blob) => blob.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
}

export async function storeSnapshot(url: string, parts: string[], packs: string[], bytes: ArrayBuffer): Promise<void> {
  const cache = await siteCache;
  // Safari 16 gives no estimate.
  const storage = navigator.storage as { estimate?(): Promise<StorageEstimate> } | undefined;
  const { quota = Infinity, usage = 0 } = (await storage?.estimate?.()) ?? {};
  if (!cache || usage + bytes.byteLength + SPARE_BYTES > quota) return;
  const headers = { [HEADER]: JSON.stringify({ parts, packs, origin: originOf(packs) }) };
  await cache.put(url, new Response(bytes, { headers }));
  const large = (await cache.keys()).filter((key) => key.url.startsWith(`${snapshotUrl([])}+`));
  for (const oldest of large.slice(0, -MOST_LARGE_SNAPSHOTS)) await cache.delete(oldest);
}

export async function forgetSnapshot({ url }: Snapshot): Promise<void> {
  await (await siteCache)?.delete(url).catch(() => {});
}

/** Python notes as it starts whether the browser has JSPI, which an update can change, and the time zone. */
function originOf(packs: string[]): string {
  const files = [WORKER_PACK, WASM_PACK, ...packs].map((name) => site.packs[name]?.url);
  return [...files, HAS_JSPI, new Date(0).getTimezoneOffset()].join(" ");
}
