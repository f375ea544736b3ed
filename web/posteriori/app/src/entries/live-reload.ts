/** `posteriori serve` adds this to each page. It is served apart from the site, so it imports nothing. */
const { search, searchParams } = new URL(import.meta.url);
const shownBuild = searchParams.get("build");
const banner = document.createElement("pre");
banner.setAttribute("role", "alert");
banner.dataset.testid = "build-error";
banner.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 1000; max-height: 50vh; overflow: auto; margin: 0;
  padding: 1rem; background: #8c1622; color: #fff; font-size: 0.9rem; white-space: pre-wrap; overflow-wrap: anywhere`;

let events: EventSource | undefined;

/** A browser allows six connections to a host, so only a tab in view keeps one. */
function listenWhileVisible(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL(`events${search}`, import.meta.url));
  events.addEventListener("message", (event) => {
    const { build, problem }: { build: string; problem: string } = JSON.parse(event.data);
    if (build !== shownBuild) location.reload();
    banner.textContent = problem;
    if (problem) document.body.append(banner);
    else banner.remove();
  });
}

document.addEventListener("visibilitychange", listenWhileVisible);
listenWhileVisible();

export {};
