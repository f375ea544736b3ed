/** Downloads for kernel/session/web.py. Whether they are allowed is not decided here, but in runtime/network.ts. */
import { type FromWeb, type Head, type Kept, keep, type ToWeb } from "./web-protocol";

export interface Wanted {
  url: string;
  method: string;
  headers: [string, string][];
  body?: Uint8Array<ArrayBuffer>;
  mostBytes: number;
  /** How long the other site may stay silent. */
  patienceMs: number;
  /** Whether an earlier download of the same address will do. */
  mayReuse: boolean;
}

type Problem = "not_allowed" | "offline" | "unreachable" | "forbidden" | "too_large" | "timed_out";
export type Answer = { head: Head; body: Uint8Array<ArrayBuffer> } | { problem: Problem };

export interface Web {
  download(wanted: Wanted): Promise<Answer>;
  /** For Python that cannot pause. */
  downloadNow(wanted: Wanted): Answer;
}

const USUALLY_KEPT_SECONDS = 300;
const REPORT_EVERY_MS = 100;

/** Gives up as soon as the file proves too large. */
export async function streamed(wanted: Wanted, onProgress = (_received: number, _total: number) => {}) {
  const { url, method, headers, body, mostBytes, patienceMs } = wanted;
  const controller = new AbortController();
  let silence = setTimeout(() => controller.abort(), patienceMs);
  try {
    const response = await fetch(url, { method, headers, body, credentials: "omit", signal: controller.signal });
    const total = Number(response.headers.get("content-length"));
    const reader = response.body?.getReader();
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    let received = 0;
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      clearTimeout(silence);
      silence = setTimeout(() => controller.abort(), patienceMs);
      pieces.push(piece.value);
      received += piece.value.length;
      if (Math.max(received, total) > mostBytes) return { problem: "too_large" } satisfies Answer;
      // The length that a compressed file declares is less than what arrives.
      onProgress(received, received <= total ? total : 0);
    }
    const head = {
      status: response.status,
      reason: response.statusText,
      url: response.url,
      headers: [...response.headers],
    };
    const whole = new Uint8Array(received);
    let end = 0;
    for (const piece of pieces) {
      whole.set(piece, end);
      end += piece.length;
    }
    return { head, body: whole } satisfies Answer;
  } catch {
    return { problem: controller.signal.aborted ? "timed_out" : "unreachable" } satisfies Answer;
  } finally {
    clearTimeout(silence);
    controller.abort();
  }
}

function blockingRequest({ url, method, headers, body }: Wanted, timeout = 0): XMLHttpRequest | undefined {
  const request = new XMLHttpRequest();
  try {
    request.open(method, url, false);
    Object.assign(request, { responseType: "arraybuffer", timeout });
    for (const [name, value] of headers) request.setRequestHeader(name, value);
    request.send(body);
    return request.status ? request : undefined;
  } catch {
    return undefined;
  }
}

/** A blocking request reports no progress and cannot be cut short, so the size is asked for first. */
function blocking(wanted: Wanted): Answer {
  const probe = wanted.method === "GET" && blockingRequest({ ...wanted, method: "HEAD" }, wanted.patienceMs);
  if (probe && Number(probe.getResponseHeader("content-length")) > wanted.mostBytes) return { problem: "too_large" };
  const request = blockingRequest(wanted);
  if (!request) return { problem: "unreachable" };
  const body = new Uint8Array(request.response ?? 0);
  if (body.length > wanted.mostBytes) return { problem: "too_large" };
  const lines = request.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm);
  const headers = [...lines].map(([, name, value]): [string, string] => [`${name}`, `${value}`]);
  return { head: { status: request.status, reason: request.statusText, url: request.responseURL, headers }, body };
}

/** A browser does not say why a request failed. A site that answers one whose reply nobody may read forbids reading. */
function answersAtAll({ url, patienceMs }: Wanted): Promise<boolean> {
  const options = { method: "HEAD", mode: "no-cors", credentials: "omit" } as const;
  return fetch(url, { ...options, signal: AbortSignal.timeout(patienceMs) }).then(
    () => true,
    () => false,
  );
}

function secondsToKeep({ headers }: Head): number {
  const rule = new Headers(headers).get("cache-control") ?? "";
  return /no-store|no-cache/.test(rule) ? 0 : Number(/max-age=(\d+)/.exec(rule)?.[1] ?? USUALLY_KEPT_SECONDS);
}

export class BrowserWeb implements Web {
  private isOnline = false;
  private kept = new Map<string, Kept>();

  connect({ isOnline, kept }: ToWeb): void {
    [this.isOnline, this.kept] = [isOnline, kept];
  }

  async download(wanted: Wanted): Promise<Answer> {
    const known = this.begin(wanted);
    if (known) return known;
    let reportedAt = 0;
    let answer: Answer = await streamed(wanted, (received, total) => {
      if (Date.now() - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = Date.now();
      this.report(wanted, received, total);
    });
    const neverBegan = "problem" in answer && answer.problem === "unreachable" && reportedAt === 0;
    if (neverBegan && (await answersAtAll(wanted))) answer = { problem: "forbidden" };
    return this.end(wanted, answer);
  }

  downloadNow(wanted: Wanted): Answer {
    return this.begin(wanted) ?? this.end(wanted, blocking(wanted));
  }

  /** The answer, if it takes no request. */
  private begin(wanted: Wanted): Answer | undefined {
    if (!this.isOnline) return { problem: "not_allowed" };
    const kept = wanted.mayReuse && isPlain(wanted) ? this.kept.get(wanted.url) : undefined;
    if (kept && Date.now() < kept.until) return kept;
    this.report(wanted, 0, 0);
    return undefined;
  }

  private end(wanted: Wanted, answer: Answer): Answer {
    let kept: Kept | undefined;
    if ("head" in answer && answer.head.status === 200 && isPlain(wanted) && secondsToKeep(answer.head) > 0) {
      const until = Date.now() + 1000 * secondsToKeep(answer.head);
      kept = { address: wanted.url, head: answer.head, body: answer.body, until };
      keep(this.kept, kept);
    }
    postMessage({ type: "web", kept } satisfies FromWeb);
    return "problem" in answer && !navigator.onLine ? { problem: "offline" } : answer;
  }

  private report({ url }: Wanted, received: number, total: number): void {
    postMessage({ type: "web", transfer: { host: url.split("/")[2] ?? "", received, total } } satisfies FromWeb);
  }
}

/** Whether the address alone says what is asked for. */
export function isPlain({ method, headers }: Wanted): boolean {
  return method === "GET" && headers.length === 0;
}
