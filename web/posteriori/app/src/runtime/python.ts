/** The page's Python: one queue of calls, and a new worker whenever the last one has ended. */
import { type CallOptions, Sandbox, Stopped } from "./sandbox";

export { DownloadFailed } from "./downloads";
export { type CallOptions, Crashed, Stopped, TimedOut } from "./sandbox";

/** Calls the kernel function "module.function". Its result comes from untrusted code: check before use. */
export type Call = <Result>(name: string, callArguments?: object, options?: CallOptions) => Promise<Result>;

/** Fires "change" whenever `state` may have changed. */
export class Python extends EventTarget {
  /** Run in each new worker before anything else, as to put the student's files back. */
  readonly preparations: ((call: Call) => Promise<unknown>)[] = [];
  /** Counts the workers started: what ran under another number is gone. */
  generation = 0;
  private sandbox?: Sandbox;
  private prepared = new WeakSet<object>();
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private stops = 0;

  get state(): "off" | "starting" | "idle" | "busy" {
    if (!this.sandbox || this.sandbox.hasEnded) return "off";
    if (!this.sandbox.isReady) return "starting";
    return this.waiting > 0 ? "busy" : "idle";
  }

  /** Starts a worker ahead of the first call. */
  start(): void {
    this.liveSandbox();
  }

  call: Call = (name, callArguments, options) => this.inTurn((call) => call(name, callArguments, options));

  /** Runs `job` when all before it are done, with no other call between its own. Overlapping would show half-imported modules. */
  inTurn<Result>(job: (call: Call) => Promise<Result>): Promise<Result> {
    const stops = this.stops;
    const turn = this.queue.then(async () => {
      if (stops !== this.stops) throw new Stopped();
      const sandbox = this.liveSandbox();
      await sandbox.ready;
      const call = ((name, callArguments = {}, options = {}) => sandbox.call(name, callArguments, options)) as Call;
      for (const prepare of this.preparations.filter((each) => !this.prepared.has(each))) {
        await prepare(call);
        this.prepared.add(prepare);
      }
      return job(call);
    });
    this.waiting++;
    this.changed();
    this.queue = turn
      .catch(() => {})
      .then(() => {
        this.waiting--;
        this.changed();
      });
    return turn;
  }

  /** Ends the code that is running and drops the calls in the queue. Without SharedArrayBuffer, that takes the worker. */
  stop(): void {
    this.close();
    this.start();
  }

  /** Like `stop`, but starts no new worker. */
  close(): void {
    this.stops++;
    this.sandbox?.end(new Stopped());
    this.changed();
  }

  private liveSandbox(): Sandbox {
    if (!this.sandbox || this.sandbox.hasEnded) {
      this.sandbox = new Sandbox();
      this.generation++;
      this.prepared = new WeakSet();
      this.sandbox.ready.catch(() => {}).then(() => this.changed());
      this.changed();
    }
    return this.sandbox;
  }

  private changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
