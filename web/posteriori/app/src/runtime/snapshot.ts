/** The memory of an interpreter that has just started, made on this device, so that later ones skip their start-up. */
import { siteCache } from "../platform/cache";
import { site, siteUrl } from "../platform/site";
import { HAS_JSPI } from "./worker/protocol";

const MADE_FROM = ["worker.js", "python.wasm", "python.start"].map((name) => site.packs[name]?.url);

/** Its name in the cache. Python notes at start-up whether the browser has JSPI, which an update can change. */
export const SNAPSHOT = `snapshot?of=${MADE_FROM.join("+")}&jspi=${HAS_JSPI}`;

export async function storedSnapshot(): Promise<ArrayBuffer | undefined> {
  try {
    return await (await (await siteCache)?.match(siteUrl(SNAPSHOT)))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

export function storeSnapshot(memory: ArrayBuffer): void {
  siteCache.then((cache) => cache?.put(siteUrl(SNAPSHOT), new Response(memory))).catch(() => {});
}

/** After a failed start, so that the next try begins from nothing. */
export function forgetSnapshot(): void {
  siteCache.then((cache) => cache?.delete(siteUrl(SNAPSHOT))).catch(() => {});
}
