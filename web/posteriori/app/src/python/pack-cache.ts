/** Decoded packs, by their hashed URL. Without the Cache API, as in a blocked iframe, the HTTP cache still helps. */
import { storagePrefix } from "../page/site";

const cache: Promise<Cache | undefined> = (async () => caches.open(`${storagePrefix}packs`))().catch(() => undefined);

export async function cachedPack(url: string): Promise<Response | undefined> {
  return (await cache)?.match(url).catch(() => undefined);
}

export async function keepPack(url: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  // A full disk costs only a later download.
  await (await cache)?.put(url, new Response(bytes)).catch(() => undefined);
}
