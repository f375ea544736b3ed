/** Stores the newest deployment for offline use, a file at a time, giving way to whatever the student waits for. */

import { siteCache } from "../../platform/cache";
import { COUNT_PAGES, MANIFEST, type Manifest, pageKey } from "../../platform/manifest";
import { site, siteUrl } from "../../platform/site";
import { untilUncrowded } from "../../runtime/crowding";
import { storePack, untilNothingIsUrgent } from "../../runtime/downloads";
import { makeWhenQuiet } from "../../runtime/snapshot-maker";
import { storedSnapshot } from "../../runtime/snapshots";
import { HAS_JSPI } from "../../runtime/worker/protocol";

export interface OfflineState {
  hasLessons: boolean;
  /** The download that would complete it. */
  missingBytes: number;
}

const SMALL_FILES_AT_ONCE = 3;
const SMALL_PACK_BYTES = 700_000;

async function openCache(): Promise<Cache> {
  const cache = await siteCache;
  if (!cache || !navigator.serviceWorker) throw new Error("No offline storage");
  return cache;
}

async function storedUrls(cache: Cache): Promise<Set<string>> {
  return new Set((await cache.keys()).map(({ url }) => url));
}

async function storedManifest(cache: Cache): Promise<Manifest | undefined> {
  return (await cache.match(siteUrl(MANIFEST)))?.json();
}

export async function offlineState(): Promise<OfflineState> {
  const stored = await storedUrls(await openCache());
  const missing = Object.values(site.packs).filter(({ url }) => !stored.has(siteUrl(url)));
  return {
    hasLessons: stored.has(siteUrl(MANIFEST)),
    missingBytes: missing.reduce((total, { size }) => total + size, 0),
  };
}

/** The build becomes the offline one only once it is all there. Until then, the one before it serves. */
export async function storeSite({ everything = false, onProgress = () => {} } = {}): Promise<void> {
  const giveWay = async () => everything || (await untilUncrowded()); // `everything` is what a student has asked for.
  await giveWay();
  const cache = await openCache();
  await navigator.serviceWorker.register(siteUrl("service-worker.js"));
  const manifest: Manifest = await (await download(MANIFEST)).json();
  const current = await storedManifest(cache);
  const stored = await storedUrls(cache);

  const storePacks = async (names: string[]) => {
    for (const name of names) {
      const file = manifest.packs[name];
      await giveWay();
      if (file && !stored.has(siteUrl(file.url))) await storePack(name, file);
      onProgress();
    }
  };

  // The next lesson is likely to wait for one of these, and its page comes quickly anyway.
  const forLessons = HAS_JSPI ? manifest.forLessons : manifest.forLessonsWithoutJspi;
  await storePacks(forLessons.filter((name) => (manifest.packs[name]?.size ?? 0) < SMALL_PACK_BYTES));
  makeWhenQuiet();

  const files = [
    ...manifest.assets.map((path) => ({ path, key: path, hash: "" })),
    ...Object.entries(manifest.pages).map(([path, hash]) => ({ path, key: pageKey(path, hash), hash })),
  ].filter(({ key }) => !stored.has(siteUrl(key)));
  const storeFiles = async () => {
    for (let file = files.shift(); file; file = files.shift()) {
      await giveWay();
      await untilNothingIsUrgent();
      await cache.put(siteUrl(file.key), await download(file.path, file.hash));
    }
  };
  await Promise.all(Array.from({ length: SMALL_FILES_AT_ONCE }, storeFiles));

  const storedBefore = [current, site]
    .flatMap((build) => Object.entries(build?.packs ?? {}))
    .filter(([, { url }]) => stored.has(siteUrl(url)));
  const inUse = [...forLessons, ...storedBefore.map(([name]) => name)];
  const companions = HAS_JSPI ? inUse.flatMap((name) => manifest.companions[name] ?? []) : [];
  await storePacks(everything ? Object.keys(manifest.packs) : [...inUse, ...companions]);
  if (JSON.stringify(current) !== JSON.stringify(manifest)) await adopt(cache, manifest, current);
  whenAlone(() => dropEarlierPython(cache, manifest));
}

async function download(path: string, hash = ""): Promise<Response> {
  const cache = path.startsWith("assets/") ? "default" : "no-cache";
  const response = await fetch(siteUrl(path), { cache, priority: "low" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  if (hash) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
    const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hex.startsWith(hash)) throw new Error(`${path} belongs to another build`);
  }
  return response;
}

/** The build before stays too, for tabs that are still open on it: Pages has dropped its files. */
async function adopt(cache: Cache, manifest: Manifest, previous = manifest): Promise<void> {
  await cache.put(siteUrl(MANIFEST), new Response(JSON.stringify(manifest)));
  const kept = new Set(
    [
      MANIFEST,
      ...Object.entries(manifest.pages).map(([path, hash]) => pageKey(path, hash)),
      ...[manifest, previous].flatMap(({ assets }) => assets),
      ...[manifest, previous, site].flatMap(({ packs }) => Object.values(packs).map(({ url }) => url)),
    ].map(siteUrl),
  );
  for (const url of await storedUrls(cache))
    if (!kept.has(url) && !(await storedSnapshot(url))) await cache.delete(url);
}

/** Packs and snapshots are most of what is stored, and those of the build before serve only its open tabs. */
async function dropEarlierPython(cache: Cache, manifest: Manifest): Promise<void> {
  // Another tab may have stored a still newer build since.
  const builds = [manifest, site, await storedManifest(cache)];
  const used = new Set(builds.flatMap((build) => Object.values(build?.packs ?? {}).map(({ url }) => siteUrl(url))));
  for (const url of await storedUrls(cache)) {
    const isLarge = url.startsWith(siteUrl("packs/")) || url.startsWith(siteUrl("snapshot"));
    if (isLarge && !used.has(url) && !(await storedSnapshot(url))) await cache.delete(url);
  }
}

/** Acts if no other page of the site is open. The first release's service worker gives no answer. */
function whenAlone(act: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => data === 1 && act();
  navigator.serviceWorker.controller?.postMessage(COUNT_PAGES, [port2]);
}
