/** Says what a wait is for, and how far along it is. */
import { element } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { downloadEvents, progress } from "../../runtime/downloads";
import { currentTransfer } from "../../runtime/network";
import { python } from "../../runtime/python";

const LONGEST_HOST = 100;

export function megabytes(bytes: number): string {
  return (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** Fills `container` with live progress until the returned function is called. */
export function showWaiting(container: HTMLElement, otherwise = say("python.running")): () => void {
  const bar = element("progress", { "aria-label": say("python.progress") });
  const words = element("span");
  let frame = 0;

  function draw(): void {
    const transfer = currentTransfer();
    const host = String(transfer?.host).slice(0, LONGEST_HOST);
    const loading = transfer ? { ...transfer, what: host } : progress();
    bar.hidden = !loading;
    if (loading && !(loading.total > 0)) {
      bar.removeAttribute("value");
      const sofar = loading.received > 0 ? ` ${megabytes(loading.received)} MB` : "";
      words.textContent = say("output.downloading", { host }) + sofar;
    } else if (loading) {
      bar.value = loading.received / loading.total;
      words.textContent = say("python.loading", {
        what: loading.what,
        received: megabytes(loading.received),
        total: megabytes(loading.total),
      });
    } else words.textContent = python.state === "starting" ? say("python.starting") : otherwise;
  }

  function schedule(): void {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  downloadEvents.addEventListener("progress", schedule);
  python.addEventListener("change", schedule);
  container.replaceChildren(bar, words);
  draw();
  return () => {
    cancelAnimationFrame(frame);
    downloadEvents.removeEventListener("progress", schedule);
    python.removeEventListener("change", schedule);
    container.replaceChildren();
  };
}
