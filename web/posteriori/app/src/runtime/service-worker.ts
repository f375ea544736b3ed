/**
 * Serves what the page has stored; it stores nothing itself, and is the same in every build. A page comes from the
 * network when it can, and names only files with a hash in their name, so two builds never mix.
 */
import { COUNT_PAGES, cacheName, MANIFEST, type Manifest, pageKey } from "../platform/manifest";

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const SLOW_NETWORK_MS = 3000;
const root = new URL("./", location.href);
const scope = self as unknown as {
  skipWaiting(): void;
  clients: { claim(): void; matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]> };
};

function stored(path: string): Promise<Response | undefined> {
  return caches.match(new URL(path, root), { cacheName: cacheName(root) }).catch(() => undefined);
}

async function storedPage(url: URL): Promise<Response | undefined> {
  const manifest: Manifest | undefined = await (await stored(MANIFEST))?.json();
  const asked = decodeURI(url.pathname.slice(root.pathname.length)).replace(/index\.html$/, "");
  const storedAs = (path: string) => manifest?.standIns?.[path] ?? path;
  const path = storedAs(asked);
  const hash = manifest?.pages[path];
  if (hash !== undefined) return stored(pageKey(path, hash));
  // As the server would, for an address without its last slash: the page's links are relative to its folder.
  if (manifest?.pages[storedAs(`${path}/`)]) return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
}

async function page(request: Request): Promise<Response> {
  // Not from the HTTP cache: for ten minutes after a deployment, its copy would name files that are gone.
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const response = await Promise.race([fresh.catch(() => undefined), patience]);
  if (response && response.status < 500) return response;
  return (await storedPage(new URL(request.url))) ?? fresh;
}

addEventListener("install", () => scope.skipWaiting());
addEventListener("activate", () => scope.clients.claim());
addEventListener("message", async ({ data, ports }) => {
  if (data !== COUNT_PAGES) return;
  const pages = await scope.clients.matchAll({ includeUncontrolled: true });
  ports[0]?.postMessage(pages.filter(({ url }) => url.startsWith(root.href)).length);
});
addEventListener("fetch", (plain) => {
  const event = plain as FetchEvent;
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" || request.headers.get("Accept") === "text/html") event.respondWith(page(request));
  else if (request.url.startsWith(`${root}assets/`)) {
    event.respondWith(stored(request.url).then((response) => response ?? fetch(request)));
  }
});
