/** Reads the code around the cursor, and asks Python about it. */
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { python } from "../../runtime/python";

export interface Description {
  name: string;
  parameters: string[] | null;
  summary: string;
}

const LONGEST_LOOK_BACK = 2000;
const LONGEST_CODE_SENT = 20_000;
const LONGEST_TEXT = 1000;
let unanswered = 0;

/** Gives nothing while Python is loading or running: a question never starts it, nor waits in line. */
export async function ask(name: "complete" | "describe", question: object): Promise<unknown> {
  if (python.state !== "idle" && !(python.state === "busy" && unanswered === 1)) return null;
  unanswered++;
  const answer = await python.call(`assistance.completion.${name}`, question).catch(() => null);
  unanswered--;
  return answer;
}

export async function describe(question: object): Promise<Description | null> {
  const answer = (await ask("describe", question)) as Description | null;
  if (!answer) return null;
  const text = (value: unknown) => `${value}`.slice(0, LONGEST_TEXT);
  const parameters = Array.isArray(answer.parameters) ? answer.parameters.slice(0, 60).map(text) : null;
  return { name: text(answer.name), parameters, summary: text(answer.summary) };
}

/** All that runs before the line at `at`. */
export function codeBefore(state: EditorState, at: number, codeAbove: string): string {
  return `${codeAbove}\n${state.sliceDoc(0, state.doc.lineAt(at).from)}`.slice(-LONGEST_CODE_SENT);
}

/** Whether the character that ends (`side` -1) or starts (1) at `at` is in a string or a comment. */
export function isProse(state: EditorState, at: number, side: -1 | 1): boolean {
  return /String$|^Comment|^Escape/.test(syntaxTree(state).resolveInner(at, side).name);
}

/** The chain of names, calls and items that ends at `end`, such as `prior.update(data).mean`. */
export function expressionBefore(state: EditorState, end: number): string {
  const text = state.sliceDoc(Math.max(0, end - LONGEST_LOOK_BACK), end);
  let start = text.length;
  for (let depth = 0; start > 0; start--) {
    const character = text.charAt(start - 1);
    if (isProse(state, end - text.length + start, -1)) {
      if (depth === 0 && character === "\n") break;
    } else if (")]}".includes(character)) depth++;
    else if (depth > 0) depth -= Number("([{".includes(character));
    else if (!/[\p{L}\p{N}_.]/u.test(character)) break;
  }
  return text.slice(start);
}

/** The call whose brackets hold `at`, and which of its arguments is being written: by name, or else by position. */
export function callAround(state: EditorState, at: number) {
  let node = syntaxTree(state).resolveInner(at, -1);
  while (node.name !== "ArgList" || (node.to === at && node.lastChild?.name === ")")) {
    if (!node.parent) return undefined;
    node = node.parent;
  }
  const commas = node.getChildren(",").filter(({ to }) => to <= at);
  const argument = state.sliceDoc(commas.at(-1)?.to ?? node.from + 1, at);
  return {
    opensAt: node.from,
    callee: expressionBefore(state, node.from),
    position: commas.length,
    keyword: /^\s*(\w+)\s*=(?!=)/.exec(argument)?.[1],
    isStartingArgument: /^\s*\w*$/.test(argument),
  };
}
