/** Sends the work as it changes, marks its code, and tells the student at all times what Moodle has. */
import { runAlone, runListeners } from "../../model/exercise/run-code";
import type { Ledger } from "../../model/scorm/ledger";
import { Reporter } from "../../model/scorm/reporter";
import type { Part } from "../../model/scorm/state";
import { button, element, find } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { hasUnsavedWork } from "../../platform/store";
import { formatPoints } from "../assignment/wording";
import { guardLeaving } from "../work/leaving";
import type { Frame } from "./frame";

/** Each run takes a new worker, so code that she has not checked waits until she pauses. */
const CODE_PAUSE_MS = 4000;
/** Edits to a lesson's cells fire no event here. */
const LOOK_MS = 2000;

const whereKept = () => say(hasUnsavedWork() ? "scorm.kept_in_page" : "scorm.kept_in_browser");

export class Reporting {
  private readonly reporter: Reporter;
  private timer?: number;
  private isMarking = false;
  private couldNotMark = false;
  private isAsking = false;

  constructor(
    private readonly ledger: Ledger,
    frame: Frame,
    heldResponses: number,
    private readonly showsScore: boolean,
  ) {
    const reporter = new Reporter(
      ledger,
      heldResponses,
      (serial, report) => frame.tell({ type: "report", serial, report }),
      (since) => this.confirmAlone(since),
    );
    this.reporter = reporter;
    frame.on("receipt", ({ serial, outcome }) => reporter.receive(serial, outcome));
    reporter.addEventListener("change", () => this.draw());
    runListeners.push((exercise, code, run) => {
      ledger.noteRun(exercise, code, run);
      void reporter.update();
    });
    addEventListener("work", () => this.changed());
    setInterval(() => reporter.update(), LOOK_MS);
    this.changed();
  }

  private changed(): void {
    void this.reporter.update();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.markCode(), CODE_PAUSE_MS);
  }

  private async markCode(): Promise<void> {
    if (this.isMarking) return this.changed();
    this.isMarking = true;
    this.couldNotMark = false;
    for (const [exercise, code] of this.ledger.unmarked()) {
      await runAlone(exercise, code).catch(() => {
        this.couldNotMark = true;
      });
    }
    this.isMarking = false;
    this.draw();
  }

  /** A report would replace what another device has sent meanwhile, and its score. */
  private async confirmAlone(since: Date): Promise<void> {
    const time = since.toLocaleString(language, { weekday: "long", hour: "numeric", minute: "2-digit" });
    this.isAsking = true;
    find("#saving").dataset.status = "not_saved";
    write("#saving", say("scorm.not_saved"));
    writeTroubles(`${say("scorm.elsewhere", { time })} ${whereKept()}`);
    guardLeaving(true);
    await new Promise((resolve) => find("#troubles").append(button(say("scorm.only_here"), () => resolve(undefined))));
    this.isAsking = false;
  }

  private draw(): void {
    if (this.isAsking) return;
    const { outcome, isSending, score, leftOut } = this.reporter;
    const hasCode = this.ledger.unmarked().length > 0;
    const isStuck = hasCode && this.couldNotMark;
    const settled = leftOut.length > 0 || isStuck ? "partly_saved" : "saved";
    const status =
      outcome === "failed" ? "not_saved" : isSending ? "saving" : hasCode && !isStuck ? "marking" : settled;
    const shown = status === settled && this.showsScore && score !== undefined;
    find("#saving").dataset.status = status;
    write(
      "#saving",
      [say(`scorm.${status}`), shown && say("scorm.score", { score: formatPoints(score) })].filter(Boolean).join(" "),
    );

    const troubles = this.troubles(isStuck);
    if (writeTroubles(...troubles) && (outcome === "failed" || isStuck)) {
      find("#troubles").append(button(say("scorm.retry"), () => this.retry()));
    }
    guardLeaving(outcome === "failed" || hasCode || (leftOut.length > 0 && hasUnsavedWork()));
  }

  private troubles(isStuck: boolean): string[] {
    const { outcome, leftOut, cut } = this.reporter;
    const away = this.ledger.tasks.map(({ exercise }) => exercise.id).filter((id) => this.ledger.awayOf(id));
    const questions = (ids: string[]) => ({ questions: ids.map((id) => this.titleOf(id)).join(", ") });
    const parts = leftOut.map((part) => this.nameOf(part)).join("; ");
    return [
      outcome === "failed" && `${say("scorm.commit_failed")} ${whereKept()}`,
      parts && `${say("scorm.no_room", { parts })} ${whereKept()}`,
      away.length > 0 && say("scorm.away", questions(away)),
      cut.length > 0 && say("scorm.written_cut", questions(cut)),
      outcome === "no_responses" && say("scorm.no_responses"),
      isStuck && say("scorm.not_marked"),
    ].filter((trouble): trouble is string => !!trouble);
  }

  private retry(): void {
    void this.reporter.sendAgain();
    void this.markCode();
  }

  private nameOf(part: Part): string {
    return say(`scorm.part_${part.kind}`, { question: "exercise" in part ? this.titleOf(part.exercise) : "" });
  }

  private titleOf(id: string): string {
    const task = this.ledger.tasks.find(({ exercise }) => exercise.id === id);
    return task ? say("assignment.question", { place: task.place }) : id;
  }
}

function writeTroubles(...troubles: string[]): boolean {
  document.documentElement.classList.toggle("has-troubles", troubles.length > 0);
  return write("#troubles", ...troubles);
}

/** Only if they differ, or a screen reader would repeat them at every key. Says whether they did. */
function write(selector: string, ...paragraphs: string[]): boolean {
  const place = find(selector);
  const before = [...place.querySelectorAll("p")].map(({ textContent }) => textContent);
  if (before.join() === paragraphs.join()) return false;
  place.replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
  return true;
}
