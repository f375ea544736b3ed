/** A notebook's calls to the worker. The other end is kernel/session/steps.py. */
import { type Call, Crashed, python, type Renew } from "../../runtime/python";
import { MOST_FILES } from "../files/folder";
import { Budget } from "../outputs/budget";
import type { Output } from "../outputs/outputs";
import { listScripts } from "../scripts";
import type { Cell } from "./cell";
import type { Move } from "./picture";

/** The key of the state in which nothing has run. */
export const NEW_PYTHON = "";

/** How a cell's `input()` is answered. */
export interface Keyboard {
  ask(prompt: string): Promise<string>;
  /** The answers typed beforehand, where Python cannot pause to ask. */
  readonly lines: string[];
  withdraw(): void;
}

export interface Step {
  cell: Cell;
  code: string;
  seed: string;
  /** Names the state after it. */
  key: string;
  keyIfCertain?: string;
}

export interface Outcome {
  ok: boolean;
  /** Whether any other seed would have left the same state. */
  isCertain: boolean;
  /** The files that this cell and those above it have opened. */
  opened: string[];
  /** The student's files that were opened in place of the course's. */
  hiding: string[];
}

/** Puts the worker in the last of these states that it can reach, and gives its index. The first is NEW_PYTHON. */
export async function resume(call: Call, renew: Renew, keys: string[], unwanted: string[] = []): Promise<number> {
  const at = await call<number>("session.steps.resume", { keys, unwanted });
  if (keys[at] !== undefined && !(at === 0 && (await python.isWorthRenewing()))) return at;
  await renew();
  return 0;
}

export async function runStep(
  call: Call,
  { cell, code, seed, key, keyIfCertain = key }: Step,
  keyboard: Keyboard | undefined,
  onOutput: (output: Output) => void,
): Promise<Outcome> {
  const { label, figureHeight } = cell.source;
  const [budget, answers] = [new Budget(), cell.answers];
  let asked = 0;
  const input = async (question: unknown) => {
    const at = asked++;
    answers[at] ??= (await keyboard?.ask(`${(question as { prompt?: string } | null)?.prompt}`)) ?? "";
    return answers[at];
  };
  const details = { code, label, seed, key, saved_scripts: listScripts().map(([, { name }]) => name) };
  try {
    const outcome = await call<Partial<Outcome> | null>(
      "session.steps.step",
      { ...details, key_if_certain: keyIfCertain, figure_height: figureHeight, typed: keyboard?.lines },
      { onOutput: (output) => onOutput(budget.admit(output)), services: { input } },
    );
    const names = (list: unknown) => (Array.isArray(list) ? list.slice(0, MOST_FILES).map(String) : []);
    const [opened, hiding] = [names(outcome?.opened), names(outcome?.hiding)];
    return { ok: outcome?.ok === true, isCertain: outcome?.isCertain === true, opened, hiding };
  } finally {
    keyboard?.withdraw();
  }
}

/** Gives nothing where the worker no longer has the picture's state. */
export async function runMove(
  call: Call,
  { index, values }: Move,
  state: { key: string; starts_at?: string[]; unseen?: boolean },
): Promise<Output[] | undefined> {
  const outputs = await call<unknown>("session.steps.move", { index, values, ...state });
  if (outputs === null) return undefined;
  if (!Array.isArray(outputs)) throw new Crashed();
  const budget = new Budget();
  return outputs.map((output) => budget.admit(output));
}
