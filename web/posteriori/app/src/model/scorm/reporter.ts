/** Keeps the platform up with the ledger, and knows how far it has got. */
import type { Ledger } from "./ledger";
import type { Outcome, Report } from "./protocol";
import { responsesOf } from "./responses";
import { fitted, type Part } from "./state";

/** Moodle's room for the state, and then the standard's, which is Moodle's in strict mode. */
const ROOMS = [64_000, 4096];
/** SCORM reads only at the start. After this long, another device may have given the platform more than we know. */
const ABSENCE_MS = 20 * 60_000;

/** Fires "change". */
export class Reporter extends EventTarget {
  /** Of the last report to be answered. */
  outcome: Outcome = "saved";
  isSending = false;
  score?: number;
  leftOut: Part[] = [];
  /** The written answers that the teacher cannot read whole. */
  cut: string[] = [];
  private refusals = 0;
  private serial = 0;
  private reported = "";
  private reportedAt = Date.now();
  private queue = Promise.resolve();

  constructor(
    private readonly ledger: Ledger,
    private heldResponses: number,
    private readonly send: (serial: number, report: Report) => void,
    /** Resolves once she has said that she worked nowhere else since that time. */
    private readonly confirmAlone: (since: Date) => Promise<void>,
  ) {
    super();
  }

  /** Reports, if anything has changed since the last time. */
  update(): Promise<void> {
    this.queue = this.queue.then(() => this.report());
    return this.queue;
  }

  sendAgain(): Promise<void> {
    this.reported = "";
    return this.update();
  }

  receive(serial: number, outcome: Outcome): void {
    if (serial !== this.serial) return;
    if (outcome === "too_long") {
      this.refusals++;
      void this.sendAgain();
      return;
    }
    this.outcome = outcome;
    this.isSending = false;
    this.dispatchEvent(new Event("change"));
  }

  private async report(): Promise<void> {
    const state = this.ledger.snapshot();
    const json = JSON.stringify(state);
    if (json === this.reported) return;
    if (Date.now() - this.reportedAt > ABSENCE_MS) {
      await this.confirmAlone(new Date(this.reportedAt));
      this.reportedAt = Date.now();
      return this.report();
    }
    this.reported = json;
    this.reportedAt = Date.now();
    const serial = ++this.serial;
    const [score, { list, cut }] = [this.ledger.score(), responsesOf(this.ledger, this.heldResponses)];
    const { text, leftOut } = await fitted(state, ROOMS[this.refusals] ?? 0, this.ledger.shareOf);
    this.heldResponses = list.length;
    this.isSending = true;
    this.score = score;
    this.leftOut = leftOut;
    this.cut = cut;
    this.send(serial, { state: text, score, responses: list });
    this.dispatchEvent(new Event("change"));
  }
}
