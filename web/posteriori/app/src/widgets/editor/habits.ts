/** Hints for what students bring from R, spreadsheets and PDFs. Python runs several of these without complaint. */
import { syntaxTree } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, linter } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, showPanel } from "@codemirror/view";
import { button, element } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { withCode } from "../output/prose";
import { isProse } from "./questions";

interface Habit {
  message: string;
  pattern: RegExp;
  fix(found: string): string;
  /** `before` is the line up to the match. */
  applies?(before: string, state: EditorState, from: number, found: string): boolean;
}

const MOST_HINTS = 3;
const LONGEST_CODE_READ = 50_000;

/** `range(0,5)` and `a, b = 0,5` are two numbers; `p = 0,5`, `(1 - 0,5)` and `[0,2, 0,8]` are meant as decimals. */
function isDecimalComma(before: string, state: EditorState, from: number, found: string): boolean {
  const list = syntaxTree(state).resolveInner(from + found.indexOf(","), 1).parent;
  if (!list) return false;
  if (list.name.endsWith("Statement")) return !/^[^=]*,[^=]*=|^\s*(for|assert)\b/.test(before);
  const items = state.sliceDoc(list.from, Math.min(list.to, list.from + 500));
  const isOperand = /[\w)]\s*[-+*/]\s*$/.test(before) && found.startsWith("0,");
  return (
    isOperand ||
    /,0\d/.test(found) ||
    (/[=:]\s*$/.test(before) && list.name !== "MemberExpression") ||
    /\d,\d+,\s+\d+,\d/.test(items)
  );
}

const HABITS: Habit[] = [
  {
    message: "decimal_comma",
    pattern: /(?<![\w.,])\d+,\d+(?![\w.]|,\d)/g,
    fix: (found) => found.replace(",", "."),
    applies: isDecimalComma,
  },
  {
    message: "thousands",
    pattern: /(?<![\w.])[1-9]\d{0,2}(\.000)+(?![\w.])/g,
    fix: (found) => found.replaceAll(".", "_"),
    applies: () => language === "pt-BR",
  },
  { message: "caret", pattern: /\^/g, fix: () => "**" },
  {
    message: "arrow",
    pattern: /<-/g,
    fix: () => "=",
    applies: (before) => /^\s*[\p{L}\w.]+(\[.*\])?\s*$/u.test(before) && !/^\s*(if|while|return|assert)\b/.test(before),
  },
  {
    message: "constant",
    pattern: /(?<![\w.])(TRUE|FALSE|true|false)\b/g,
    fix: (found) => (/^t/i.test(found) ? "True" : "False"),
    applies: (_, state, __, found) => !defines(state, found),
  },
  {
    message: "vector",
    pattern: /(?<![\p{L}\w.])c\([^()\n]*\)/gu,
    fix: (found) => `np.array([${found.slice(2, -1)}])`,
    applies: (_, state) => !defines(state, "c"),
  },
  { message: "quotes", pattern: /[“”][^“”\n]*[“”]|[‘’][^‘’\n]*[‘’]/g, fix: (found) => `"${found.slice(1, -1)}"` },
];

function defines(state: EditorState, name: string): boolean {
  return new RegExp(`\\b(def|as|import|for) ${name}\\b|^\\s*${name}\\s*=`, "m").test(
    state.sliceDoc(0, LONGEST_CODE_READ),
  );
}

function findHabits({ state }: EditorView): Diagnostic[] {
  const code = state.sliceDoc(0, Math.min(LONGEST_CODE_READ, syntaxTree(state).length));
  return HABITS.flatMap(({ message, pattern, fix, applies }) =>
    [...code.matchAll(pattern)].slice(0, 200).flatMap(({ 0: found, index: from }): Diagnostic[] => {
      const before = code.slice(Math.max(state.doc.lineAt(from).from, from - 200), from);
      if (isProse(state, from, 1) || applies?.(before, state, from, found) === false) return [];
      const insert = fix(found);
      const apply = (view: EditorView, from: number, to: number) => view.dispatch({ changes: { from, to, insert } });
      const text = say(`editor.${message}`, { found, fixed: insert });
      return [
        { from, to: from + found.length, severity: "warning", message: text, actions: [{ name: insert, apply }] },
      ];
    }),
  );
}

/** Under the code rather than in a tooltip, which neither a finger nor a keyboard would open. */
const hintList = showPanel.of((view) => {
  const dom = element("div", { class: "hints", "aria-live": "polite" });
  let shown = "";

  function draw(): void {
    const hints: HTMLElement[] = [];
    forEachDiagnostic(view.state, (hint, from) => {
      if (hints.length === MOST_HINTS) return;
      const line = say("editor.line", { line: view.state.doc.lineAt(from).number });
      const position = hints.length;
      const words = element("span", {}, `${line} `, ...withCode(hint.message));
      hints.push(
        element(
          "p",
          {},
          words,
          button(say("editor.fix"), () => fix(position)),
        ),
      );
    });
    const text = hints.map(({ textContent }) => textContent).join();
    if (text !== shown) dom.replaceChildren(...hints);
    shown = text;
  }

  function fix(position: number): void {
    let seen = 0;
    forEachDiagnostic(view.state, ({ actions }, from, to) => {
      if (seen++ === position) actions?.[0]?.apply(view, from, to);
    });
    view.focus();
  }

  return { dom, update: draw };
});

export const habitHints: Extension = [linter(findHabits, { delay: 400, tooltipFilter: () => [] }), hintList];
