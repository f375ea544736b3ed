/** What the page and the service worker agree on. No DOM here. */
import type { PackFile } from "./site";

/** offline.json, from builder/targets/offline.py. */
export interface Manifest {
  /** Each page's path, with the start of its SHA-256. */
  pages: Record<string, string>;
  /** Pages that are not stored, each with the one to serve for it. An older build has none. */
  standIns?: Record<string, string>;
  assets: string[];
  packs: Record<string, PackFile>;
  forLessons: string[];
  forLessonsWithoutJspi: string[];
  /** For a pack, the others to store with it. Without JSPI, a package comes whole anyway. */
  companions: Record<string, string[]>;
}

/** One cache per site: a github.io origin hosts many courses. */
export function cacheName(root: URL): string {
  return `posteriori:${root.pathname}:files`;
}

/** In the cache, this holds the last build that was stored whole. */
export const MANIFEST = "offline.json";

/** A page sends this to the service worker with a port, and hears back how many of the site's pages are open. */
export const COUNT_PAGES = "count pages";

export function pageKey(path: string, hash: string): string {
  return `${path}?build=${hash}`;
}
