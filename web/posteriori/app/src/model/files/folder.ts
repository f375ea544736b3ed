/** The student's files, in IndexedDB. What cannot be stored there lasts as long as the page. */
import { type IDBPDatabase, openDB } from "idb";
import { storagePrefix } from "../../platform/site";
import { askToPersist, reportUnsaved } from "../../platform/store";

export const MOST_FILE_BYTES = 50 * 2 ** 20;
export const MOST_FOLDER_BYTES = 200 * 2 ** 20;
export const MOST_FILES = 200;
const FORMAT_VERSION = 1;
const NAME = `${storagePrefix}files`;

export interface Entry {
  name: string;
  size: number;
  /** Changes with every write. */
  stamp: number;
}

/** Relative, and no way out of the folder. */
export function isFileName(name: string): boolean {
  return name.length <= 255 && !/[\\\0]/.test(name) && name.split("/").every((part) => !/^\.{0,2}$/.test(part));
}

/** Fires "change", also for what other tabs do. */
export class Folder extends EventTarget {
  private readonly inMemory = new Map<string, Entry & { content: ArrayBuffer }>();
  private readonly database?: Promise<IDBPDatabase | undefined>;
  private readonly otherTabs?: BroadcastChannel;
  /** The names of the files that the student has put here on this page, and that no code has since written. */
  readonly addedByHand = new Set<string>();
  private readonly refused = new Set<string>();

  constructor(readonly isSaved: boolean) {
    super();
    if (!isSaved) return;
    this.database = open().catch(() => undefined);
    this.otherTabs = new BroadcastChannel(NAME);
    this.otherTabs.onmessage = () => this.dispatchEvent(new Event("change"));
  }

  async list(): Promise<Entry[]> {
    const pending = [...this.inMemory.values()];
    const stored: Entry[] = (await (await this.database)?.getAll("entries")) ?? [];
    const entries = new Map([...stored, ...pending].map(({ name, size, stamp }) => [name, { name, size, stamp }]));
    return [...entries.values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  async read(name: string): Promise<ArrayBuffer | undefined> {
    return this.inMemory.get(name)?.content ?? (await this.database)?.get("contents", name);
  }

  /** The key of the message that says why a file of this name and size cannot be taken, if it cannot. */
  async refusal(name: string, size: number): Promise<string | undefined> {
    if (!isFileName(name)) return "files.bad_name";
    if (size > MOST_FILE_BYTES) return "files.too_large";
    const others = (await this.list()).filter((entry) => entry.name !== name);
    const total = others.reduce((sum, entry) => sum + entry.size, size);
    return others.length >= MOST_FILES || total > MOST_FOLDER_BYTES ? "files.no_room" : undefined;
  }

  async write(name: string, content: ArrayBuffer, stamp = Math.random()): Promise<void> {
    const entry = { name, size: content.byteLength, stamp };
    if (this.isSaved) askToPersist();
    this.inMemory.set(name, { ...entry, content });
    this.dispatchEvent(new Event("change"));
    if (!(await this.commit(name, entry, content))) this.refused.add(name);
    else if (this.inMemory.get(name)?.stamp === stamp) this.forget(name);
    this.report();
  }

  async remove(name: string): Promise<void> {
    this.forget(name);
    const removal = this.commit(name);
    this.dispatchEvent(new Event("change"));
    await removal;
    this.report();
  }

  private forget(name: string): void {
    this.inMemory.delete(name);
    this.refused.delete(name);
  }

  private report(): void {
    if (this.isSaved) reportUnsaved("files", this.refused.size > 0);
  }

  private async commit(name: string, entry?: Entry, content?: ArrayBuffer): Promise<boolean> {
    const database = await this.database;
    if (!database) return false;
    try {
      const transaction = database.transaction(["entries", "contents"], "readwrite");
      const change = (store: "entries" | "contents", value: unknown) =>
        entry ? transaction.objectStore(store).put(value, name) : transaction.objectStore(store).delete(name);
      await Promise.all([transaction.done, change("contents", content), change("entries", entry)]);
      this.otherTabs?.postMessage(null);
      return true;
    } catch {
      return false;
    }
  }
}

async function open(): Promise<IDBPDatabase> {
  return openDB(NAME, FORMAT_VERSION, {
    upgrade(database) {
      database.createObjectStore("entries");
      // Not Blobs, which Safari refuses to store in a private window.
      database.createObjectStore("contents");
    },
  });
}

export const myFiles = new Folder(true);
