/**
 * The student's saved work: JSON values by key. Writes are synchronous, so a reload straight after a keystroke loses
 * nothing. Where storage is blocked or full, values last as long as the page.
 */
import { storagePrefix } from "./site";

const FORMAT_VERSION = 1;
const prefix = `${storagePrefix}v${FORMAT_VERSION}:`;
const unsaved = new Map<string, string | null>();

/** Fires "unsaved" when a value could not be stored. */
export const storeEvents = new EventTarget();

export function load<Value>(key: string): Value | undefined {
  try {
    return JSON.parse((unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(prefix + key)) ?? "");
  } catch {
    return undefined;
  }
}

/** Saving `undefined` removes the key. */
export function save(key: string, value: unknown): void {
  const json = JSON.stringify(value) ?? null;
  try {
    if (json === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, json);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, json);
    storeEvents.dispatchEvent(new Event("unsaved"));
  }
}

export function savedKeys(start = ""): string[] {
  const keys = [...unsaved.keys()];
  try {
    keys.push(
      ...Object.keys(localStorage).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])),
    );
  } catch {
    // Blocked storage holds nothing.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(start) && load(key) !== undefined).sort();
}

/** Calls `listener` when another tab changes the key. */
export function watch(key: string, listener: () => void): void {
  addEventListener("storage", (event) => {
    if (event.key === prefix + key || event.key === null) listener();
  });
}
