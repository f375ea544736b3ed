/** The playground's saved scripts. */

import { load, save, savedKeys } from "../platform/store";
import type { Stamp } from "./copies";

export const SCRIPT_KEY = "script/";
export const LONGEST_NAME = 60;

export interface Script {
  name: string;
  code: string;
  /** It came in a link, and runs without the student's files until they say otherwise. */
  isShared?: boolean;
  /** It came in a link, and stays off the network while it can read the student's files. */
  fromLink?: boolean;
  stamp?: Stamp;
}

export function isScript(value: unknown): value is Script {
  const { name, code } = (value ?? {}) as Partial<Script>;
  return typeof name === "string" && typeof code === "string";
}

export function loadScript(key: string): Script | undefined {
  const script = load(key);
  return isScript(script) ? script : undefined;
}

/** Each script with its key, by name. */
export function listScripts(): [string, Script][] {
  return savedKeys(SCRIPT_KEY)
    .map((key): [string, unknown] => [key, load(key)])
    .filter((entry): entry is [string, Script] => isScript(entry[1]))
    .sort(([, a], [, b]) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/** Saves a script under a name that no other has, and returns its key. */
export function addScript(script: Script, key = SCRIPT_KEY + Math.random().toString(36).slice(2)): string {
  const taken = listScripts().flatMap(([other, { name }]) => (other === key ? [] : name));
  save(key, { ...script, name: unusedName(script.name, taken) });
  return key;
}

/** "data.csv" or, where that is taken, "data 2.csv". */
export function unusedName(name: string, taken: string[], gap = " "): string {
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = name.replace(/(\.[a-z]\w*)?$/i, `${gap}${copy}$1`);
  return free;
}
