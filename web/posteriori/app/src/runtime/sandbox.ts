/** One worker, from its start to its end. */
import { language, say } from "../platform/messages";
import { fetchPack } from "./downloads";
import type { Network, WorkerHandle } from "./network";
import { forgetSnapshot, storedSnapshot, storeSnapshot } from "./snapshot";
import { type FromWorker, INTERPRETER_PACKS, KERNEL_PACKS, type ToWorker, WASM_PACK } from "./worker/protocol";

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
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled here, while the worker starts, and once for all the workers of this page: they share its machine code. */
function compiledPython(): Promise<WebAssembly.Module> {
  compiled ??= fetchPack(WASM_PACK)
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      compiled = undefined;
      throw error instanceof WebAssembly.CompileError ? new Crashed(say("python.cannot_start")) : error;
    });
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
  private readonly supplied = new Set<string>();
  private failCurrent?: (reason: Error) => void;

  constructor(private readonly network: Network) {
    this.ready = new Promise((resolve, reject) => {
      this.current = { resolve: () => resolve() };
      this.failCurrent = reject;
    });
    this.ready.catch(() => {});
    this.start().catch((error) => this.end(error));
  }

  /** One call at a time, and only once `ready`. */
  call(name: string, callArguments: object, options: CallOptions): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.hasEnded) return reject(new Stopped());
      this.current = { ...options, resolve };
      this.failCurrent = reject;
      this.restartTimer();
      this.send({ type: "call", name, arguments: JSON.stringify(callArguments), data: options.data });
    });
  }

  end(reason: Error): void {
    this.hasEnded = true;
    this.worker?.terminate();
    clearTimeout(this.timer);
    this.failCurrent?.(reason);
  }

  private async start(): Promise<void> {
    const script = fetchPack("worker.js");
    const module = compiledPython();
    for (const name of INTERPRETER_PACKS) this.early.set(name, fetchPack(name));
    const interpreterArrived = Promise.all([script, module, ...this.early.values()]);
    for (const name of KERNEL_PACKS) this.early.set(name, fetchPack(name, interpreterArrived));
    Promise.all([interpreterArrived, ...this.early.values()]).catch((error) => this.end(error));

    const source = new TextDecoder().decode(await script);
    if (this.hasEnded) return;
    this.worker = this.network.startWorker(
      `data:text/javascript,${source.replace(/[%#?\n\r\t]/g, encodeURIComponent)}`,
      (message: FromWorker) => this.receive(message).catch((error) => this.end(error)),
      () => this.isReady || this.end(new Crashed(say("python.cannot_start"))),
    );
    const snapshot = await storedSnapshot();
    this.send({ type: "start", language, snapshot }, snapshot ? [snapshot] : []);
    this.send({ type: "compiled", module: await module });
  }

  private async receive(message: FromWorker): Promise<void> {
    if (this.hasEnded) return;
    switch (message.type) {
      case "snapshot":
        // Only from a worker that has run nobody's code yet.
        if (!this.isReady) storeSnapshot(message.memory);
        return;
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
        if (!this.isReady) forgetSnapshot();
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
    const pack = this.early.get(name) ?? fetchPack(name);
    this.early.delete(name);
    const value = await pack;
    this.send({ type: "reply", id, value }, [value]);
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

  private send(message: ToWorker, transfer: Transferable[] = []): void {
    this.worker?.postMessage(message, transfer);
  }
}
