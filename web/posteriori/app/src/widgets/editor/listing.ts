/** Code as it shows until its editor has loaded. Each line wraps under its own indent, as it will there. */
import { element } from "../../platform/dom";

export function indentStyle(line: string): string {
  return `--indent:${line.search(/[^ ]|$/)}ch`;
}

export function plainListing(code: string): HTMLElement {
  const lines = code
    .split("\n")
    .map((line) => element("span", { class: "line", style: indentStyle(line) }, `${line}\n`));
  return element("pre", { class: "code", tabindex: 0 }, ...lines);
}
