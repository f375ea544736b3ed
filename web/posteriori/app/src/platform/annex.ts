/**
 * Keeps in IndexedDB what the teacher's page remembers of hand-ins. A few classes of that would fill localStorage, and
 * leave no room for her own marks. Without IndexedDB it goes to localStorage like the rest.
 */
import { type IDBPDatabase, openDB } from "idb";
import { storagePrefix } from "./site";
import { announce, attachAnnex, load, save } from "./store";

type Change = [key: string, json: string | undefined];

const FORMAT_VERSION = 1;
const NAME = `${storagePrefix}annex`;
const BULKY_KEY = /^teacher\/marking\/[^/]+\/seen\//;

const values = new Map<string, string>();
let opening: Promise<void> | undefined;
let hasFailed = false;
let pending: Change[] = [];
let writing: Promise<unknown> = Promise.resolve();

/** Until this has ended, the store lacks those keys. */
export function openAnnex(): Promise<void> {
  opening ??= open().catch(() => {});
  return opening;
}

export async function untilAnnexIsWritten(): Promise<void> {
  await writing;
}

async function open(): Promise<void> {
  const database = await openDB(NAME, FORMAT_VERSION, { upgrade: (created) => created.createObjectStore("values") });
  const otherTabs = new BroadcastChannel(NAME);
  otherTabs.onmessage = ({ data: changes }: MessageEvent<Change[]>) => {
    changes.forEach(apply);
    announce(changes.map(([key]) => key));
  };
  const { store } = database.transaction("values");
  const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()]);
  for (const [at, key] of keys.entries()) values.set(String(key), texts[at]);

  attachAnnex({
    values,
    write(...change) {
      if (hasFailed) values.delete(change[0]);
      if (hasFailed || !BULKY_KEY.test(change[0])) return false;
      apply(change);
      // A whole class is remembered at once, and goes in one transaction.
      if (pending.push(change) === 1) {
        writing = Promise.all([writing, Promise.resolve().then(() => flush(database, otherTabs))]);
      }
      return true;
    },
  });
}

function apply([key, json]: Change): void {
  if (json === undefined) values.delete(key);
  else values.set(key, json);
}

async function flush(database: IDBPDatabase, otherTabs: BroadcastChannel): Promise<void> {
  const changes = pending;
  pending = [];
  try {
    const transaction = database.transaction("values", "readwrite");
    const { store } = transaction;
    const requests = changes.map(([key, json]) => (json === undefined ? store.delete(key) : store.put(json, key)));
    // Otherwise it would wait for this page's next turn, which a reload takes away.
    transaction.commit();
    await Promise.all([...requests, transaction.done]);
    otherTabs.postMessage(changes);
  } catch {
    hasFailed = true;
    for (const [key] of changes) save(key, load(key));
  }
}
