import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { say } from "../../platform/messages";
import { errorLine, lineNumbers } from "./lines";
import { wayOut } from "./way-out";

export { markError } from "./lines";

export interface EditorOptions {
  code: string;
  onRun(): void;
  onChange(code: string): void;
  /** Code that runs before this, whose names completion should know. */
  codeAbove?(): string;
}

// The class names are Pygments', so the code that the builder highlighted looks the same until the editor comes.
const highlighting = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
]);

export function createEditor({ code, onRun, onChange, codeAbove = () => "" }: EditorOptions): EditorView {
  const run = () => {
    onRun();
    return true;
  };
  const assist = async () => {
    // If this download fails, the editor still edits.
    const loaded = await import("./assistance").catch(() => undefined);
    if (loaded) view.dispatch({ effects: StateEffect.appendConfig.of(loaded.assistance(codeAbove, onRun)) });
  };
  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of(["Ctrl-Enter", "Meta-Enter", "Shift-Enter"].map((key) => ({ key, run }))),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      wayOut,
      lineNumbers,
      errorLine,
      EditorView.lineWrapping,
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      pythonLanguage,
      syntaxHighlighting(highlighting),
      EditorView.contentAttributes.of({ "aria-label": say("cell.editor"), tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  view.contentDOM.addEventListener("focus", assist, { once: true });
  return view;
}
