/** The site's stored files. Packs are kept decoded. Where there is no Cache API, the HTTP cache still helps. */

import { cacheName } from "./manifest";
import { siteRoot } from "./site";

export const siteCache: Promise<Cache | undefined> = (async () => caches.open(cacheName(siteRoot)))().catch(
  () => undefined,
);
