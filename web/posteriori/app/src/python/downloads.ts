/** Fetches packs for the worker, which names them and never gives a URL. */
import { say } from "../page/messages";
import { type PackFile, site, siteUrl } from "../page/site";
import { decode, prepareDecoder } from "./brotli";
import { cachedPack, keepPack } from "./pack-cache";

const STALL_MS = 30_000;

export class DownloadFailed extends Error {}

interface Download {
  file: PackFile;
  received: number;
  /** Whether the student is waiting for it. */
  urgent: boolean;
  controller: AbortController;
  bytes: Promise<Uint8Array<ArrayBuffer>>;
}

const active = new Map<string, Download>();
const finished = { bytes: 0 };
let decoder: Promise<void> | undefined;

/** Fires "progress" as urgent downloads advance. */
export const downloadEvents = new EventTarget();

/** The bytes that the student is waiting for, or nothing when no such download is under way. */
export function progress(): { received: number; total: number; names: string[] } | undefined {
  const urgent = [...active].filter(([, download]) => download.urgent);
  if (urgent.length === 0) return undefined;
  const sum = (bytes: (download: Download) => number) =>
    urgent.reduce((total, [, download]) => total + bytes(download), finished.bytes);
  return {
    received: sum(({ received }) => received),
    total: sum(({ file }) => file.size),
    names: urgent.map(([name]) => name),
  };
}

/** A pack's bytes, which the caller may keep or transfer. Its download waits for `after`. */
export async function fetchPack(name: string, after?: Promise<unknown>): Promise<ArrayBuffer> {
  const cached = active.has(name) ? undefined : await cachedPack(siteUrl(packFile(name).url));
  if (cached) return cached.arrayBuffer();
  const download = begin(name, after);
  download.urgent = true;
  for (const other of active.values()) if (!other.urgent) other.controller.abort();
  return (await download.bytes).slice().buffer;
}

/** Stores packs one at a time, giving way whenever the student is waiting for something. */
export async function storeInBackground(names: string[], onStored: (name: string) => void = () => {}): Promise<void> {
  for (const name of names) {
    while (!(await cachedPack(siteUrl(packFile(name).url)))) {
      while (progress()) await Promise.allSettled([...active.values()].map(({ bytes }) => bytes));
      const download = begin(name);
      try {
        await keepPack(siteUrl(download.file.url), await download.bytes);
        break;
      } catch (error) {
        if (!progress()) throw error;
      }
    }
    onStored(name);
  }
}

function packFile(name: string): PackFile {
  if (!Object.hasOwn(site.packs, name)) throw new DownloadFailed(`This site has no pack ${name}`);
  return site.packs[name] as PackFile;
}

function begin(name: string, after?: Promise<unknown>): Download {
  const existing = active.get(name);
  if (existing && !existing.controller.signal.aborted) return existing;
  const state = { file: packFile(name), received: 0, urgent: false, controller: new AbortController() };
  const download: Download = Object.assign(state, {
    bytes: Promise.resolve(after)
      .then(() => transfer(download))
      .finally(() => {
        if (active.get(name) === download) active.delete(name);
        finished.bytes = progress() ? finished.bytes + (download.urgent ? download.file.size : 0) : 0;
        downloadEvents.dispatchEvent(new Event("progress"));
      }),
  });
  active.set(name, download);
  return download;
}

async function transfer(download: Download): Promise<Uint8Array<ArrayBuffer>> {
  const { file, controller } = download;
  let stall = setTimeout(() => controller.abort(), STALL_MS);

  async function* chunks(body: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
    const reader = body.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      clearTimeout(stall);
      stall = setTimeout(() => controller.abort(), STALL_MS);
      download.received += next.value.length;
      downloadEvents.dispatchEvent(new Event("progress"));
      yield next.value;
    }
  }

  try {
    decoder ??= prepareDecoder();
    const [response] = await Promise.all([fetch(siteUrl(file.url), { signal: controller.signal }), decoder]);
    if (response.status === 404) throw new DownloadFailed(say("python.site_changed"));
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const bytes = await decode(chunks(response.body), file.plainSize);
    if (download.urgent) void keepPack(siteUrl(file.url), bytes);
    return bytes;
  } catch (error) {
    decoder = undefined;
    throw error instanceof DownloadFailed ? error : new DownloadFailed(say("python.download_failed"));
  } finally {
    clearTimeout(stall);
  }
}
