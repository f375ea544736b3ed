/** Fetches packs for the worker, which names them and never gives a URL. */
import { siteCache } from "../platform/cache";
import { say } from "../platform/messages";
import { type PackFile, site, siteUrl } from "../platform/site";
import { decode, prepareDecoder } from "./brotli";
import { noteDownload } from "./crowding";
import { INDEX_PACK, START_PACKS, WASM_PACK } from "./worker/protocol";

const STALL_MS = 30_000;
/** Each comes before those that it brings along. */
const PACKAGES = ["seaborn", "scikit-learn", "sympy", "pandas", "scipy", "matplotlib", "openpyxl", "micropip"];
const STARTING = [WASM_PACK, INDEX_PACK, ...START_PACKS];

export class DownloadFailed extends Error {}

/** Fires "progress" as downloads advance. */
export const downloadEvents = new EventTarget();

const downloads = new Map<string, Download>();
/** Since the student last had nothing to wait for. */
let awaited: Download[] = [];

class Download {
  received = 0;
  isOver = false;
  readonly controller = new AbortController();
  readonly bytes: Promise<Uint8Array<ArrayBuffer>>;
  readonly stored: Promise<void>;

  constructor(
    readonly name: string,
    readonly file: PackFile,
    after?: Promise<unknown>,
  ) {
    downloads.set(file.url, this);
    this.bytes = Promise.resolve(after)
      .then(() => this.transfer())
      .finally(() => {
        this.isOver = true;
        if (awaited.every(({ isOver }) => isOver)) awaited = [];
        downloadEvents.dispatchEvent(new Event("progress"));
      });
    this.stored = this.bytes
      .then(async (bytes) => (await siteCache)?.put(siteUrl(file.url), new Response(bytes)))
      .finally(() => downloads.get(file.url) === this && downloads.delete(file.url));
    this.stored.catch(() => {}); // A full disk costs only a later download.
  }

  private async transfer(): Promise<Uint8Array<ArrayBuffer>> {
    let stall = setTimeout(() => this.controller.abort(), STALL_MS);
    const arrived = (bytes: number) => {
      clearTimeout(stall);
      stall = setTimeout(() => this.controller.abort(), STALL_MS);
      this.received += bytes;
      downloadEvents.dispatchEvent(new Event("progress"));
    };
    try {
      const { signal } = this.controller;
      const [response] = await Promise.all([fetch(siteUrl(this.file.url), { signal }), prepareDecoder()]);
      if (response.status === 404) throw new DownloadFailed(say("python.site_changed"));
      if (!response.ok || !response.body) throw new Error(response.statusText);
      const began = Date.now();
      const bytes = await decode(response.body, this.file.plainSize, arrived);
      noteDownload(this.file.size, Date.now() - began);
      return bytes;
    } catch (error) {
      this.controller.abort();
      if (error instanceof DownloadFailed) throw error;
      throw new DownloadFailed(say("python.download_failed", { what: nameOf([this, ...awaited]) }));
    } finally {
      clearTimeout(stall);
    }
  }
}

/** What a student would call these downloads: a package, one of the course's files, or a font. */
function nameOf(group: Download[]): string {
  const packs = group.map(({ name }) => name);
  if (packs.some((name) => STARTING.includes(name))) return "Python";
  const [first = "", ...others] = packs;
  const file = /^(?:data|matplotlib)\.(.*\..*)/.exec(first)?.[1];
  if (file && others.every((name) => name === first)) return file;
  const owners = packs.map((name) => (name === "pycore.models" ? name : name.split(".")[0]));
  const extra = owners.find((name) => !["python", "numpy", "posteriori", "data"].includes(name ?? ""));
  return PACKAGES.find((name) => owners.includes(name)) ?? extra ?? say("python.more_files");
}

function underWay(file: PackFile): Download | undefined {
  const download = downloads.get(file.url);
  return download?.controller.signal.aborted ? undefined : download;
}

async function cached(file: PackFile): Promise<Response | undefined> {
  return (await siteCache)?.match(siteUrl(file.url)).catch(() => undefined);
}

/** The bytes that the student is waiting for, or nothing when no such download is under way. */
export function progress(): { received: number; total: number; what: string } | undefined {
  if (awaited.length === 0) return undefined;
  return {
    received: awaited.reduce((sum, { received }) => sum + received, 0),
    total: awaited.reduce((sum, { file }) => sum + file.size, 0),
    what: nameOf(awaited),
  };
}

/** A pack's bytes, which the caller may keep or transfer. Its download waits for `after`. */
export async function fetchPack(name: string, after?: Promise<unknown>): Promise<ArrayBuffer> {
  if (!Object.hasOwn(site.packs, name)) throw new DownloadFailed(`This site has no pack ${name}`);
  const file = site.packs[name] as PackFile;
  const response = underWay(file) ? undefined : await cached(file);
  if (response) return response.arrayBuffer();
  const download = underWay(file) ?? new Download(name, file, after);
  if (!download.isOver && !awaited.includes(download)) awaited.push(download);
  for (const other of downloads.values()) if (!other.isOver && !awaited.includes(other)) other.controller.abort();
  return (await download.bytes).slice().buffer;
}

export async function isStored(name: string): Promise<boolean> {
  const file = site.packs[name];
  await (file && underWay(file))?.stored.catch(() => {});
  return Boolean(file && (await cached(file)));
}

export async function untilNothingIsUrgent(): Promise<void> {
  while (awaited.length > 0) await Promise.allSettled(awaited.map(({ bytes }) => bytes));
}

/** Downloads a pack in the background. If the student comes to need another, this one starts again afterwards. */
export async function storePack(name: string, file: PackFile): Promise<void> {
  for (;;) {
    await untilNothingIsUrgent();
    if (await cached(file)) return;
    if (awaited.length > 0) continue;
    try {
      return await (underWay(file) ?? new Download(name, file)).stored;
    } catch (error) {
      if (awaited.length === 0) throw error;
    }
  }
}
