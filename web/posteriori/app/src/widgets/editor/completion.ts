import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { localCompletionSource } from "@codemirror/lang-python";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { say } from "../../platform/messages";
import { ask, callAround, codeBefore, describe, expressionBefore, isProse } from "./questions";
import { renderDescription } from "./signature";

const NAME = /[\p{L}_][\p{L}\p{N}_]*$/u;
const WHOLE_NAME = /^[\p{L}\p{N}_]*$/u;
const MOST_NAMES = 3000;
const BOOSTS: Record<string, number> = { parameter: 2, function: 1, keyword: -1 };

/** The module whose names an import line is choosing from: "" for the modules themselves. */
function moduleInImport(line: string): string | undefined {
  if (/^\s*(import|from)\s+$/.test(line)) return "";
  const found = /^\s*from\s+([\w.]+)\s+import\s+\(?(?:\w+\s*,\s*)*$|^\s*(?:import|from)\s+([\w.]+)\.$/.exec(line);
  return found?.[1] ?? found?.[2];
}

async function suggest(context: CompletionContext, codeAbove: string): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const line = state.doc.lineAt(pos);
  const from = pos - (NAME.exec(state.sliceDoc(Math.max(line.from, pos - 100), pos))?.[0].length ?? 0);
  const before = state.sliceDoc(line.from, from);
  const isMember = before.endsWith(".");
  const isNewName = /\b(def|class|as|for)\s+$|\d$/.test(before.slice(-20));
  if (isProse(state, pos, -1) || isNewName || !(explicit || isMember || from < pos)) return null;

  const module = moduleInImport(before);
  const expression = isMember && module === undefined ? expressionBefore(state, from - 1) : "";
  if (isMember && module === undefined && /^\d*$/.test(expression)) return null;
  const above = codeBefore(state, pos, codeAbove);
  const call = callAround(state, pos);
  const answer = await ask("complete", {
    above,
    expression,
    module,
    callee: call?.isStartingArgument ? call.callee : "",
  });

  const options = new Map<string, Completion>();
  // The editor knows the names inside a function, and it is all there is until Python has loaded.
  const local = isMember || module !== undefined ? null : localCompletionSource(context);
  const known = (local?.options ?? []).filter(({ label }) => label !== state.sliceDoc(from, pos));
  const fromPython = Array.isArray(answer) ? answer.slice(0, MOST_NAMES).filter(Array.isArray) : [];
  for (const [name, kind] of [...known.map(({ label }) => [label, "variable"]), ...fromPython]) {
    const label = `${name}`.slice(0, 100);
    const info = async () => {
      const found = await describe({ above, module, expression: expression ? `${expression}.${label}` : label });
      return found && (found.parameters || (isMember && found.summary)) ? renderDescription(found) : null;
    };
    options.set(label, { label, boost: BOOSTS[kind] ?? 0, info });
  }
  return { from, options: [...options.values()], validFor: answer ? WHOLE_NAME : undefined };
}

/** Nothing is chosen until the student asks, so that Enter at the end of a line still starts a new one. */
function acceptWithTab(view: EditorView): boolean {
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export function completion(codeAbove: () => string): Extension {
  return [
    autocompletion({
      override: [(context) => suggest(context, codeAbove())],
      selectOnOpen: false,
      interactionDelay: 0,
      icons: false,
    }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptWithTab }])),
    EditorState.phrases.of({ Completions: say("editor.completions") }),
  ];
}
