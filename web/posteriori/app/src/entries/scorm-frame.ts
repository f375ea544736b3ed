/** The plain script inside a SCORM package. On the platform's origin, it frames the site and speaks to the API for it. */
import type { Words } from "../model/scorm/package";
import { type Api, Platform } from "../model/scorm/platform";
import type { Contents, Seat, ToFrame, ToPage } from "../model/scorm/protocol";
import { element, embeddedJson, find } from "../platform/dom";

/** A commit blocks the platform's page, so it waits for a pause in the typing. */
const PAUSE_MS = 1500;
const RETRY_MS = 20_000;
const PATIENCE_MS = 20_000;

const { contents, words } = embeddedJson<{ contents: Contents; words: Words }>("#package");
const notice = find("p");

/** Where the standard puts it: in a window above this one, or above the one that opened it. */
function findApi(from: Window | null): Api | undefined {
  if (!from) return undefined;
  try {
    const { API } = from as { API?: Api };
    if (API) return API;
  } catch {
    // A window of another origin.
  }
  return from.parent === from ? undefined : findApi(from.parent);
}

function showPage(platform: Platform, studentId: string): void {
  const siteOrigin = new URL(contents.page).origin;
  const seat: Seat = [location.origin, contents.assignment.id, studentId];
  const frame = element("iframe", {
    name: JSON.stringify(seat),
    src: contents.page,
    title: contents.assignment.title,
    allow: "clipboard-write; web-share",
  });
  const tell = (message: ToPage) => frame.contentWindow?.postMessage(message, siteOrigin);
  let timer = window.setTimeout(() => notice.replaceChildren(words.unreachable), PATIENCE_MS);
  let uncommitted: number | undefined;

  function commitAfter(milliseconds: number): void {
    clearTimeout(timer);
    timer = window.setTimeout(commit, milliseconds);
  }

  function commit(): void {
    if (uncommitted === undefined) return;
    const outcome = platform.commit();
    tell({ type: "receipt", serial: uncommitted, outcome });
    if (outcome === "failed") commitAfter(RETRY_MS);
    else uncommitted = undefined;
  }

  addEventListener("message", ({ origin, source, data }: MessageEvent<ToFrame>) => {
    if (origin !== siteOrigin || source !== frame.contentWindow) return;
    if (data.type === "hello") {
      notice.remove();
      tell({ type: "launch", contents, enrolment: platform.enrolment() });
    } else if (platform.take(data.report)) {
      uncommitted = data.serial;
      commitAfter(PAUSE_MS);
    } else tell({ type: "receipt", serial: data.serial, outcome: "too_long" });
  });
  // A phone may end a hidden page without another word.
  document.addEventListener("visibilitychange", commit);
  addEventListener("online", commit);
  addEventListener("pagehide", () => platform.finish());
  // The Back button must not bring one student's page before the next.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    frame.remove();
    parent.location.reload();
  });
  document.body.append(frame);
}

const api = findApi(window) ?? findApi(top?.opener);
const platform = api && new Platform(api);
const studentId = platform?.enrolment().id;
notice.textContent = studentId ? words.loading : words.no_platform;
if (platform && studentId) showPage(platform, studentId);
