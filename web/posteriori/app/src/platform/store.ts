/**
 * The student's saved work: JSON values by key. Writes are synchronous, so a reload straight after a keystroke loses
 * nothing. Where storage is blocked or full, values last as long as the page.
 */
import { storagePrefix } from "./site";

const FORMAT_VERSION = 1;
const prefix = `${storagePrefix}v${FORMAT_VERSION}:`;
const unsaved = new Map<string, string>();
const watchers: { matches(key: string): boolean; listener(): void }[] = [];
/** The stores, this one or that of files, which hold something in memory only. */
const failing = new Set<string>();

let annex: Annex | undefined;
let persistence: Promise<boolean> | undefined;

/** Fires "change" when `hasUnsavedWork` may have changed, and "saving" once, at this page's first save. */
export const storeEvents = new EventTarget();

/** Somewhere to keep work: this browser, or a learning platform's record of one student. */
export interface Store {
  load(key: string): unknown;
  save(key: string, value: unknown): void;
  watch(key: string, listener: () => void): void;
}

/** Roomier storage for some of the keys, read into memory beforehand. */
interface Annex {
  values: Map<string, string>;
  /** Says whether it took the change. */
  write(key: string, json: string | undefined): boolean;
}

export function attachAnnex(opened: Annex): void {
  annex = opened;
}

export const browserStore: Store = { load, save, watch };

/** Asks the browser, once, not to erase the site's storage by itself. Says whether it agreed. */
export function askToPersist(): Promise<boolean> {
  if (!persistence) {
    persistence = navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
    storeEvents.dispatchEvent(new Event("saving"));
  }
  return persistence;
}

export function hasUnsavedWork(): boolean {
  return failing.size > 0;
}

export function isUnsaved(key: string): boolean {
  return unsaved.has(key);
}

/** Finds blocked or full storage before there is anything to lose. */
export function canSave(): boolean {
  try {
    localStorage.setItem(`${storagePrefix}probe`, "");
    localStorage.removeItem(`${storagePrefix}probe`);
    return true;
  } catch {
    return false;
  }
}

export function reportUnsaved(store: "values" | "files", isFailing: boolean): void {
  if (!isFailing && !failing.delete(store)) return;
  if (isFailing) failing.add(store);
  storeEvents.dispatchEvent(new Event("change"));
}

export function load<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? annex?.values.get(key) ?? "");
  } catch {
    return undefined;
  }
}

/** Saving `undefined` removes the key. Says whether the value will outlast the page. */
export function save(key: string, value: unknown): boolean {
  const isStored = write(key, JSON.stringify(value));
  // This write may have made room for those that failed.
  if (isStored) for (const [other, json] of [...unsaved]) write(other, json);
  if (isStored && value !== undefined) void askToPersist();
  reportUnsaved("values", unsaved.size > 0);
  return isStored;
}

function write(key: string, json: string | undefined): boolean {
  unsaved.delete(key);
  try {
    if (annex?.write(key, json) || json === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, json);
    return true;
  } catch {
    if (json !== undefined) unsaved.set(key, json);
    return false;
  }
}

export function savedKeys(start = ""): string[] {
  const keys = [...unsaved.keys(), ...(annex?.values.keys() ?? [])];
  try {
    keys.push(
      ...Object.keys(localStorage).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])),
    );
  } catch {
    // Blocked storage holds nothing.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(start) && load(key) !== undefined).sort();
}

/** Calls `listener` when another tab, or an import, may have changed the key. One that ends in "/" or ":" stands for all under it. */
export function watch(key: string, listener: () => void): void {
  watchers.push({ matches: (changed) => (/[/:]$/.test(key) ? changed.startsWith(key) : changed === key), listener });
}

/** Tells those who watch these keys, or everyone. */
export function announce(keys?: string[]): void {
  for (const { matches, listener } of [...watchers]) if (keys?.some(matches) ?? true) listener();
}

addEventListener("storage", ({ key }) => {
  if (key === null) announce();
  else if (key.startsWith(prefix)) announce([key.slice(prefix.length)]);
});
// A page brought back by the Back button has heard nothing in the meantime.
addEventListener("pageshow", ({ persisted }) => persisted && announce());
