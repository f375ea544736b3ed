/** A second worker, started ahead and given nothing, so that Stop and Restart need not wait for one. */
import type { Network } from "./network";
import { type Needs, Sandbox, Stopped } from "./sandbox";
import { bestSnapshot, snapshotUrl } from "./snapshots";

const DELAY_MS = 700;
/** One with large libraries takes twice the memory, and an everyday figure must not call for it. */
const LARGE_DELAY_MS = 2000;
/** With less memory, an unknown amount, or large libraries, one is started only while a run goes on and on. */
const AMPLE_GIGABYTES = 4;

const keyOf = ({ largeParts }: Needs) => snapshotUrl(largeParts);

export class Spare {
  private held?: { sandbox: Sandbox; network: Network; key: string };
  private timer?: ReturnType<typeof setTimeout>;

  /** Starts one once Python has been in this state for a moment. On one core, that would take from a run. */
  plan(state: string, network: Network, needs: Needs): void {
    clearTimeout(this.timer);
    const { deviceMemory = 0, hardwareConcurrency } = navigator as Navigator & { deviceMemory?: number };
    const isLarge = needs.largeParts.length > 0;
    const isAffordable = deviceMemory >= AMPLE_GIGABYTES && !isLarge;
    const isWanted = state === "busy" || (state === "idle" && isAffordable);
    if (state === "idle" && !isWanted) this.take(network, needs)?.end(new Stopped());
    if (!isWanted || hardwareConcurrency <= 1) return;
    this.timer = setTimeout(() => this.start(network, needs), isLarge ? LARGE_DELAY_MS : DELAY_MS);
  }

  /** One that no longer suits is ended. */
  take(network: Network, needs: Needs): Sandbox | undefined {
    const { held } = this;
    this.held = undefined;
    if (held?.network === network && held.key === keyOf(needs) && !held.sandbox.hasEnded) return held.sandbox;
    held?.sandbox.end(new Stopped());
    return undefined;
  }

  /** Only from a snapshot, since a start from nothing takes long, and may download. */
  private async start(network: Network, needs: Needs): Promise<void> {
    if (!(await bestSnapshot(needs.largeParts))) return;
    const sandbox = this.take(network, needs) ?? new Sandbox(network, { needs: () => needs });
    this.held = { sandbox, network, key: keyOf(needs) };
  }
}
