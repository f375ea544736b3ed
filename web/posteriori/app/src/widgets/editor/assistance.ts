/** What only someone who types needs. It is fetched when an editor first takes the focus. */
import type { Extension } from "@codemirror/state";
import { completion } from "./completion";
import { habitHints } from "./habits";
import { signatureHelp } from "./signature";
import { symbolRow } from "./symbols";

export function assistance(codeAbove: () => string, onRun: () => void): Extension {
  return [completion(codeAbove), signatureHelp(codeAbove), habitHints, symbolRow(onRun)];
}
