/** One worker, from its start to its end. */
import { language, say } from "../platform/messages";
import { DownloadFailed, fetchPack, isStored } from "./downloads";
import type { Network, WorkerHandle } from "./network";
import { bestSnapshot, bytesOf, forgetSnapshot, type Part, type Snapshot } from "./snapshots";
import {
  type FromWorker,
  INDEX_PACK,
  NUMPY_PACK,
  START_PACKS,
  type ToWorker,
  WASM_PACK,
  WORKER_PACK,
} from "./worker/protocol";

export interface CallOptions {
  /** Arrives as the keyword argument `data`, in bytes. */
  data?: ArrayBuffer;
  onOutput?: (output: unknown) => void;
  /** Answers to the kernel's `host.ask(service, ...)`. */
  services?: Record<string, (details: unknown) => unknown>;
  /** Counted by the page while the call runs, but not while it waits for a download. */
  timeLimitMs?: number;
}

export class Stopped extends Error {}
export class TimedOut extends Error {}
export class Crashed extends Error {}

interface Call extends CallOptions {
  resolve(value: unknown): void;
  reject(reason: Error): void;
}

export interface Needs {
  numpy: boolean;
  largeParts: Part[];
}

export interface Purpose {
  /** What its code will need. Asked a moment after the start, by when the page has put its code in place. */
  needs?: () => Needs;
  makesSnapshot?: boolean;
}

let compiled: { arrived: Promise<unknown>; module: Promise<WebAssembly.Module> } | undefined;

/** Compiled here, while the worker starts, and once for all the workers of this page: they share its machine code. */
function compiledPython(): NonNullable<typeof compiled> {
  if (compiled) return compiled;
  const bytes = fetchPack(WASM_PACK);
  const module = bytes.then(WebAssembly.compile).catch((error) => {
    compiled = undefined;
    throw error instanceof WebAssembly.CompileError ? new Crashed(say("python.cannot_start")) : error;
  });
  compiled = { arrived: bytes.then(() => {}), module };
  return compiled;
}

export class Sandbox {
  readonly ready: Promise<void>;
  isReady = false;
  hasEnded = false;
  private worker?: WorkerHandle;
  private current?: Call;
  private timer?: ReturnType<typeof setTimeout>;
  private downloading = 0;
  private readonly early = new Map<string, Promise<ArrayBuffer>>();
  private restoredFrom?: Snapshot;
  /** The packs that it has been given. */
  readonly supplied = new Set<string>();

  constructor(
    private readonly network: Network,
    private readonly purpose: Purpose,
  ) {
    this.ready = new Promise((resolve, reject) => {
      this.current = { resolve: () => resolve(), reject };
    });
    this.ready.catch(() => {});
    this.start().catch((error) => this.end(error));
  }

  /** One call at a time, and only once `ready`. */
  call(name: string, callArguments: object, options: CallOptions): Promise<unknown> {
    return this.ask({ type: "call", name, arguments: JSON.stringify(callArguments), data: options.data }, options);
  }

  async snapshot(parts: string[]): Promise<{ packs: string[]; bytes: ArrayBuffer }> {
    await this.ready;
    await this.call("session.warming.warm", { parts }, {});
    const bytes = (await this.ask({ type: "snapshot" }, {})) as ArrayBuffer;
    return { packs: [...this.supplied].filter((name) => name !== INDEX_PACK), bytes };
  }

  catchUp(): void {
    this.worker?.catchUp();
  }

  end(reason: Error): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.worker?.terminate();
    clearTimeout(this.timer);
    this.current?.reject(reason);
  }

  private ask(message: ToWorker, options: CallOptions): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.hasEnded) return reject(new Stopped());
      this.current = { ...options, resolve, reject };
      this.restartTimer();
      this.send(message);
    });
  }

  private async start(mayRestore = !this.purpose.makesSnapshot): Promise<void> {
    const [script, wasm] = [fetchPack(WORKER_PACK), compiledPython()];
    let arrived: Promise<unknown> = Promise.all([script, wasm.arrived]);
    Promise.all([arrived, wasm.module]).catch((error) => this.end(error));
    this.launch(script);
    await Promise.resolve();
    const { numpy = true, largeParts = [] } = this.purpose.needs?.() ?? {};
    this.restoredFrom = mayRestore ? await bestSnapshot(largeParts) : undefined;
    const packs = this.restoredFrom?.packs ?? START_PACKS.filter((name) => numpy || name !== NUMPY_PACK);
    for (const [at, name] of [INDEX_PACK, ...packs].entries()) {
      // The interpreter needs the first two. It starts while the others arrive.
      const pack = fetchPack(name, at < 2 ? undefined : arrived);
      if (at < 2) arrived = Promise.all([arrived, pack]);
      this.early.set(name, pack);
    }
    Promise.all([arrived, ...this.early.values()]).catch((error) => this.end(error));

    const { restoredFrom, worker } = this;
    const { makesSnapshot } = this.purpose;
    this.send({ type: "start", language, packs, makesSnapshot, isRestored: Boolean(restoredFrom) });
    this.send({ type: "compiled", module: await wasm.module });
    if (this.hasEnded) return;
    // It is needed last, and is read while the worker sets up.
    const snapshot = await (restoredFrom && bytesOf(restoredFrom));
    if (snapshot) worker?.postMessage({ type: "restore", snapshot } satisfies ToWorker, [snapshot]);
  }

  private launch(script: Promise<ArrayBuffer>): void {
    if (this.hasEnded) return;
    const worker = this.network.startWorker(
      script,
      (message: FromWorker) => worker === this.worker && this.receive(message).catch((error) => this.end(error)),
      () => this.isReady || this.end(new Crashed(say("python.cannot_start"))),
    );
    this.worker = worker;
  }

  private async startWithout(damaged: Snapshot): Promise<void> {
    this.worker?.terminate();
    this.worker = undefined;
    this.supplied.clear();
    await forgetSnapshot(damaged);
    return this.start(false);
  }

  private async receive(message: FromWorker): Promise<void> {
    if (this.hasEnded) return;
    switch (message.type) {
      case "ready":
        if (!this.isReady) this.finish(undefined);
        this.isReady = true;
        return;
      case "output":
        return this.current?.onOutput?.(JSON.parse(message.json));
      case "result":
        return this.finish(typeof message.value === "string" ? JSON.parse(message.value) : message.value);
      case "pack":
        return this.supply(message.id, message.name);
      case "ask": {
        const services = new Map(Object.entries(this.current?.services ?? {}));
        const answer = await services.get(message.service)?.(JSON.parse(message.details));
        return this.send({ type: "reply", id: message.id, value: JSON.stringify(answer ?? null) });
      }
      case "crash":
        console.warn(message.reason);
        if (!this.isReady && this.restoredFrom) return this.startWithout(this.restoredFrom);
        throw new Crashed(say(this.isReady ? "python.crashed" : "python.cannot_start"));
    }
  }

  /** A failed download ends the worker: half-imported packages cannot be trusted afterwards. */
  private async supply(id: number, name: string): Promise<void> {
    // Only a first request pauses the clock, or code could dodge its time limit by asking for ever.
    const pauses = !this.supplied.has(name);
    this.supplied.add(name);
    if (pauses) {
      this.downloading++;
      clearTimeout(this.timer);
    }
    if (this.purpose.makesSnapshot && !(await isStored(name))) throw new DownloadFailed(`${name} is not stored`);
    const [pack, asker] = [this.early.get(name) ?? fetchPack(name), this.worker];
    this.early.delete(name);
    const value = await pack;
    asker?.postMessage({ type: "reply", id, value } satisfies ToWorker, [value]);
    if (pauses && --this.downloading === 0) this.restartTimer();
  }

  private restartTimer(): void {
    const limit = this.current?.timeLimitMs;
    clearTimeout(this.timer);
    if (limit !== undefined) this.timer = setTimeout(() => this.end(new TimedOut()), limit);
  }

  private finish(value: unknown): void {
    clearTimeout(this.timer);
    this.current?.resolve(value);
    this.current = undefined;
  }

  private send(message: ToWorker): void {
    this.worker?.postMessage(message, []);
  }
}
