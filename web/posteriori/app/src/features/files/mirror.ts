/** Keeps the folder where Python runs and the student's folder alike. The other end is kernel/session/files.py. */

import { Folder, MOST_FILES, myFiles } from "../../model/files/folder";
import { say } from "../../platform/messages";
import { type Call, python } from "../../runtime/python";
import type { Cell, Runner } from "../../widgets/cell/cell";

/** What the worker says of a file. `version` changes whenever the file does. */
interface Seen {
  name: string;
  size: number;
  version: string;
}

let folder = myFiles;
/** The files that the current worker has: the folder's stamp for each, and the worker's version of it. */
let mirrored = new Map<string, { stamp: number; version: string }>();
let update = (call: Call) => putFiles(call);

export function currentFolder(): Folder {
  return folder;
}

/**
 * Gives Python the student's files or, for other people's code, an empty folder that is not saved.
 * Changing takes a new worker, so nothing is carried across.
 */
export function useFolder(whose: "mine" | "guest"): void {
  if (whose === "mine" && folder === myFiles) return;
  folder.removeEventListener("change", updateBeforeNextCall);
  folder = whose === "mine" ? myFiles : new Folder(false);
  folder.addEventListener("change", updateBeforeNextCall);
  if (python.state !== "off") python.stop();
}

export function startMirror(): void {
  const newWorker = (call: Call) => {
    mirrored = new Map();
    return call("session.files.start");
  };
  python.preparations.push(newWorker, update);
  folder.addEventListener("change", updateBeforeNextCall);
}

/** A preparation runs once in each worker, so it takes a new function to run again. */
function updateBeforeNextCall(): void {
  const at = python.preparations.indexOf(update);
  update = (call) => putFiles(call);
  python.preparations[at] = update;
}

async function putFiles(call: Call): Promise<void> {
  const [source, known] = [folder, mirrored];
  const entries = await source.list();
  let isOutdated = false;
  for (const name of [...known.keys()].filter((each) => !entries.some((entry) => entry.name === each))) {
    await call("session.files.remove", { name });
    known.delete(name);
    isOutdated = true;
  }
  for (const { name, stamp } of entries.filter((entry) => known.get(entry.name)?.stamp !== entry.stamp)) {
    const data = await source.read(name);
    const put =
      data && (await call<{ version: string; replaced: boolean } | null>("session.files.put", { name }, { data }));
    if (put) known.set(name, { stamp, version: put.version });
    isOutdated ||= put?.replaced === true;
  }
  // Cells that read the old file must run again, as they do in a new worker.
  if (isOutdated) python.generation++;
}

/** The same runner, but what the code writes is saved: as it goes where that is cheap, and the rest at the end. */
export function keepingFiles(runner: Runner): Runner {
  return {
    revive: (cell, call) => runner.revive(cell, call),
    codeAbove: (cell) => runner.codeAbove?.(cell) ?? "",
    async run(cell, call) {
      const writes = new Writes(cell);
      return writes.during(call, async (watched) => {
        const succeeded = await runner.run(cell, watched);
        await writes.ended(call);
        return succeeded;
      });
    },
    // Looking through the folder would slow every move, so only what is written with `open` is saved here.
    aroundControls: (cell, call, job) => new Writes(cell).during(call, job),
  };
}

/** Saves what one run writes. It keeps to the folder that the run began with, whatever is opened meanwhile. */
class Writes {
  private readonly folder = folder;
  private readonly known = mirrored;
  private saving: Promise<unknown> = Promise.resolve();
  /** Files that the worker has changed since it last sent them. */
  private readonly behind = new Set<string>();

  constructor(private readonly cell: Cell) {}

  async during<Result>(call: Call, job: (watched: Call) => Promise<Result>): Promise<Result> {
    const services = {
      "files.changing": (file: unknown) => this.changing(file as Seen),
      "files.written": (file: unknown) => this.written(file as Seen & { base64: string }),
    };
    try {
      return await job((name, details, options) =>
        call(name, details, { ...options, services: { ...options?.services, ...services } }),
      );
    } catch (reason) {
      await this.cutShort();
      throw reason;
    }
  }

  private changing({ name }: Seen): void {
    this.saving = this.saving.then(() => this.behind.add(String(name)));
  }

  private written({ name, version, base64 }: Seen & { base64: string }): void {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    this.saving = this.saving.then(() => this.keep({ name, version, size: bytes.length }, async () => bytes));
  }

  private async cutShort(): Promise<void> {
    await this.saving;
    if (this.behind.size > 0) this.cell.notice(say("files.cut_short", { names: [...this.behind].join(", ") }));
  }

  async ended(call: Call): Promise<void> {
    await this.saving;
    const files = await call<Seen[]>("session.files.listing");
    const present = new Set(files.map(({ name }) => name));
    for (const { name, stamp } of await this.folder.list()) {
      if (present.has(name) || this.known.get(name)?.stamp !== stamp) continue;
      this.known.delete(name);
      await this.folder.remove(name);
    }
    const changed = files.filter(({ name, version }) => this.known.get(name)?.version !== version);
    const problems = new Map<string, string>();
    for (const file of changed.slice(0, MOST_FILES + 1)) {
      const problem = await this.keep(file, () =>
        call<Uint8Array<ArrayBuffer>>("session.files.read", { name: file.name }),
      );
      if (problem) problems.set(problem, file.name);
    }
    for (const [problem, name] of problems) this.cell.notice(say(problem, { name }));
  }

  private async keep(file: Seen, read: () => Promise<Uint8Array<ArrayBuffer>>): Promise<string | undefined> {
    const name = String(file.name);
    const problem = await this.folder.refusal(name, file.size);
    if (problem) return problem;
    const bytes = await read();
    if (!(bytes instanceof Uint8Array) || bytes.length !== file.size) return "files.unreadable";
    const stamp = Math.random();
    this.known.set(name, { stamp, version: file.version });
    await this.folder.write(name, bytes.buffer, stamp);
    this.behind.delete(name);
    return undefined;
  }
}
