/** One visit to a learning platform, through SCORM 1.2's API. docs/scorm.md gives Moodle's reasons for each rule. */
import type { Enrolment, Outcome, Report } from "./protocol";

export interface Api {
  LMSInitialize(empty: ""): unknown;
  LMSGetValue(element: string): unknown;
  LMSSetValue(element: string, value: string): unknown;
  LMSCommit(empty: ""): unknown;
  LMSFinish(empty: ""): unknown;
}

const [STATE, STATUS] = ["cmi.suspend_data", "cmi.core.lesson_status"];

export class Platform {
  private readonly mode: Enrolment["mode"];
  private readonly openedAt = Date.now();
  /** Each element that is set but not known to be stored, with a harmless stand-in for its value. */
  private readonly unconfirmed = new Map<string, [value: string, standIn: string]>();
  private hasFailed = false;
  private outcome: Outcome = "saved";

  constructor(private readonly api: Api) {
    api.LMSInitialize("");
    const mode = this.get("cmi.core.lesson_mode");
    this.mode = mode === "browse" || mode === "review" ? mode : "normal";
    // Left as "not attempted", Moodle would make it "completed" on leaving, and reopen it for review only.
    if (["not attempted", "browsed", ""].includes(this.get(STATUS))) {
      this.set(STATUS, this.mode === "normal" ? "incomplete" : "browsed", "browsed");
    }
    if (this.mode === "normal") this.set("cmi.core.exit", "suspend", "");
  }

  enrolment(): Enrolment {
    return {
      id: this.get("cmi.core.student_id"),
      name: this.get("cmi.core.student_name"),
      mode: this.mode,
      state: this.get(STATE),
      responses: Number(this.get("cmi.interactions._count")) || 0,
    };
  }

  /** Gives the platform a report to hold until `commit`. False, with nothing changed, if its state does not fit. */
  take({ state, score, responses }: Report): boolean {
    if (state !== undefined && !this.setState(state)) return false;
    const isScored = score === undefined || this.setScore(score);
    const areTaken = responses.every(
      ({ id, text }, index) =>
        this.set(`cmi.interactions.${index}.id`, id, `${id}_`) &&
        (text === undefined || this.set(`cmi.interactions.${index}.student_response`, text, `${text} `)),
    );
    this.outcome = !isScored ? "failed" : areTaken ? "saved" : "no_responses";
    return true;
  }

  commit(): Outcome {
    // Moodle takes a value as sent even if sending failed, and then sends it only once it has changed.
    if (this.hasFailed) {
      for (const [element, [, standIn]] of this.unconfirmed) this.api.LMSSetValue(element, standIn);
      succeeds(() => this.api.LMSCommit(""));
      for (const [element, [value]] of this.unconfirmed) this.api.LMSSetValue(element, value);
    }
    this.hasFailed = !succeeds(() => this.api.LMSCommit(""));
    if (this.hasFailed) return "failed";
    this.unconfirmed.clear();
    return this.outcome;
  }

  finish(): void {
    const seconds = Math.max(0, Math.round((Date.now() - this.openedAt) / 1000));
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    const time = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
    this.api.LMSSetValue("cmi.core.session_time", time);
    this.commit();
    succeeds(() => this.api.LMSFinish(""));
  }

  /** It is read back, since a platform may cut what is too long and still say yes. */
  private setState(state: string): boolean {
    const before = this.get(STATE);
    this.api.LMSSetValue(STATE, state);
    const fits = this.get(STATE) === state;
    if (fits) this.unconfirmed.set(STATE, [state, `${state} `]);
    else this.api.LMSSetValue(STATE, before);
    return fits;
  }

  private setScore(score: number): boolean {
    this.set("cmi.core.score.min", "0", "0.01");
    this.set("cmi.core.score.max", "100", "99.99");
    return this.set("cmi.core.score.raw", score.toFixed(2), Math.abs(score - 0.01).toFixed(2));
  }

  private get(element: string): string {
    return String(this.api.LMSGetValue(element) ?? "");
  }

  private set(element: string, value: string, standIn: string): boolean {
    const isSet = succeeds(() => this.api.LMSSetValue(element, value));
    if (isSet) this.unconfirmed.set(element, [value, standIn]);
    return isSet;
  }
}

/** With no network, Moodle's calls throw. */
function succeeds(call: () => unknown): boolean {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}
