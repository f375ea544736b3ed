/** The page's Python: one queue of calls, and a new worker whenever the last one has ended. */
import { Network } from "./network";
import { type CallOptions, type Needs, Sandbox, Stopped } from "./sandbox";
import { noteActivity, wantSnapshot } from "./snapshot-maker";
import { bestSnapshot, largePartsFor } from "./snapshots";
import { Spare } from "./spare";

export { DownloadFailed } from "./downloads";
export { type CallOptions, Crashed, Stopped, TimedOut } from "./sandbox";

/** Calls the kernel function "module.function". Its result comes from untrusted code: check before use. */
export type Call = <Result>(name: string, callArguments?: object, options?: CallOptions) => Promise<Result>;

/** Gives the turn's later calls a new worker, and leaves the queue as it is. */
export type Renew = () => Promise<void>;

type Preparation = (call: Call, isNewWorker: boolean) => Promise<unknown>;

/** Fires "change" whenever `state` may have changed. */
export class Python extends EventTarget {
  /** Answers to the kernel's `bridge.ask` and `bridge.tell`, in every call. */
  readonly services: NonNullable<CallOptions["services"]> = {};
  /** The code that is likely to run next, and whether it can do without numpy. A new worker starts with what it needs. */
  expected: () => { code: string; numpy?: boolean } = () => ({ code: "" });
  private sandbox?: Sandbox;
  private readonly preparations = new Set<Preparation>();
  /** For those that have run in the current worker, whether they are to run again. */
  private isDue = new Map<Preparation, boolean>();
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private stops = 0;
  private hasBeenCalled = false;

  /** A worker keeps the network that it started with, so a change takes a new one. */
  constructor(
    public network = new Network("offline"),
    private readonly spare?: Spare,
  ) {
    super();
  }

  get state(): "off" | "starting" | "idle" | "busy" {
    if (!this.sandbox || this.sandbox.hasEnded) return "off";
    if (!this.sandbox.isReady) return "starting";
    return this.waiting > 0 ? "busy" : "idle";
  }

  /** Starts a worker ahead of the first call. */
  start(): void {
    this.liveSandbox();
  }

  /** Runs `preparation` before the next turn, and in each new worker, as to put the student's files there. */
  prepare(preparation: Preparation): void {
    this.preparations.add(preparation);
    if (this.isDue.has(preparation)) this.isDue.set(preparation, true);
  }

  call: Call = (name, callArguments, options) => this.inTurn((call) => call(name, callArguments, options));

  /** Runs `job` when all before it are done, with no other call between its own. Overlapping would show half-imported modules. */
  inTurn<Result>(job: (call: Call, renew: Renew) => Promise<Result>): Promise<Result> {
    const stops = this.stops;
    const turn = this.queue.then(async () => {
      let sandbox: Sandbox;
      const call = ((name, callArguments = {}, options = {}) =>
        sandbox.call(name, callArguments, { ...options, services: { ...this.services, ...options.services } })) as Call;
      const begin = async () => {
        if (stops !== this.stops) throw new Stopped();
        sandbox = this.liveSandbox();
        const { isDue } = this;
        await sandbox.ready;
        for (const prepare of [...this.preparations].filter((each) => isDue.get(each) ?? true)) {
          const isNewWorker = !isDue.has(prepare);
          isDue.set(prepare, false);
          await prepare(call, isNewWorker);
        }
      };
      await begin();
      return job(call, () => {
        sandbox.end(new Stopped());
        return begin();
      });
    });
    this.waiting++;
    this.hasBeenCalled = true;
    this.changed();
    this.queue = turn
      .catch(() => {})
      .then(() => {
        this.waiting--;
        this.changed();
      });
    return turn;
  }

  /** Whether a new worker would come with libraries that the expected code needs, and this one has yet to import. */
  async isWorthRenewing(): Promise<boolean> {
    const { largeParts } = this.needs();
    const lacking = largeParts.filter(({ pack }) => !this.sandbox?.supplied.has(pack));
    if (lacking.length === 0) return false;
    const snapshot = await bestSnapshot(largeParts);
    return lacking.some(({ name }) => snapshot?.parts.includes(name));
  }

  /** Ends the code that is running and drops the calls in the queue. Without SharedArrayBuffer, that takes the worker. */
  stop(): void {
    this.close();
    this.start();
  }

  /** Like `stop`, and also forgets what code has downloaded. */
  restart(): void {
    this.network.forgetDownloads();
    this.stop();
  }

  /** Like `stop`, but starts no new worker. */
  close(): void {
    this.stops++;
    this.sandbox?.end(new Stopped());
    this.changed();
  }

  private liveSandbox(): Sandbox {
    if (!this.sandbox || this.sandbox.hasEnded) {
      const spare = this.spare?.take(this.network, this.needs());
      spare?.catchUp();
      this.sandbox = spare ?? new Sandbox(this.network, { needs: () => this.needs() });
      this.isDue = new Map();
      this.sandbox.ready.catch(() => {}).then(() => this.changed());
      this.changed();
    }
    return this.sandbox;
  }

  private needs(): Needs {
    const { code, numpy = true } = this.expected();
    return { numpy, largeParts: largePartsFor(code) };
  }

  private changed(): void {
    const { sandbox, state } = this;
    if (sandbox?.isReady) {
      wantSnapshot([]);
      wantSnapshot(this.needs().largeParts.filter(({ pack }) => sandbox.supplied.has(pack)));
    }
    if (this.hasBeenCalled) this.spare?.plan(state, this.network, this.needs());
    noteActivity(this, state === "starting" || state === "busy");
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python(new Network("online"), new Spare());
