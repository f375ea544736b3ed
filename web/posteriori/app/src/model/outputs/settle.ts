import type { Output } from "./outputs";

/** Adds `output` to what is on show, where it may take the place of a line or of everything. */
export function settle(shown: Output[], output: Output): void {
  if (output.kind === "clear") {
    shown.length = 0;
    return;
  }
  const last = shown.at(-1);
  if (output.kind !== "text") shown.push(output);
  else if (last?.kind !== "text" || last.stream !== output.stream) shown.push({ ...output, replaces: undefined });
  else {
    const kept = output.replaces ? last.text.slice(0, last.text.lastIndexOf("\n") + 1) : last.text;
    shown[shown.length - 1] = { ...last, text: kept + output.text };
  }
}
