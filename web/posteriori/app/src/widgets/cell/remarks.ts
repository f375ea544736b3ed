/** What the page says about a run, below its output. */
import type { Cell, Remark } from "../../model/cells/cell";
import { button, element } from "../../platform/dom";
import { say } from "../../platform/messages";
import { DownloadFailed, Stopped } from "../../runtime/python";
import { withCode } from "../output/prose";
import { renderRetry } from "../output/retry";

export interface Actions {
  retry(): void;
  goTo(cell: Cell): void;
  /** Resets that cell, and runs this one again. */
  reset(cell: Cell): void;
}

const MOST_NAMES = 5;

export function renderRemark(remark: Remark, actions: Actions): HTMLElement[] {
  switch (remark.kind) {
    case "interrupted":
      return [interruption(remark.reason, actions)];
    case "restarted":
      return [notice(say("cell.restarted"))];
    case "files":
      return [...remark.report].filter(([, names]) => names.length > 0).map(aboutFiles);
    default: {
      const { cell } = remark;
      const values = { label: cell.source.label, name: "name" in remark ? remark.name : "" };
      const offers = [button(say("cell.go_to", values), () => actions.goTo(cell))];
      if (cell.isEdited) offers.push(button(say("cell.reset_and_run", values), () => actions.reset(cell)));
      const words = element("span", {}, ...withCode(say(`cell.${remark.kind}`, values)));
      return [element("p", { class: "output-notice cell-culprit" }, words, ...offers)];
    }
  }
}

function notice(text: string): HTMLElement {
  return element("p", { class: "output-notice" }, text);
}

function aboutFiles([message, names]: [string, string[]]): HTMLElement {
  const listed = [...names.slice(0, MOST_NAMES), ...(names.length > MOST_NAMES ? ["…"] : [])];
  return notice(say(message, { name: listed.join(", ") }));
}

function interruption(reason: unknown, { retry }: Actions): HTMLElement {
  if (reason instanceof Stopped) return notice(say("cell.stopped"));
  const { message } = reason as Error;
  if (reason instanceof DownloadFailed) {
    return renderRetry(message, message === say("python.site_changed") ? undefined : retry);
  }
  // A SyntaxError is from JSON.parse: the worker is no longer making sense.
  return notice(reason instanceof SyntaxError || !message ? say("python.crashed") : message);
}
