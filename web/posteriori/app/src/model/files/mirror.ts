/** Keeps the folder where Python runs and the student's folder alike. The other end is kernel/session/files.py. */
import { Network } from "../../runtime/network";
import { type Call, python } from "../../runtime/python";
import { Folder, myFiles } from "./folder";

/** Whose code is running. Code from a link has a folder of its own for as long as it `isShared`. */
export interface Standing {
  isShared?: boolean;
  fromLink?: boolean;
}

/** The key of a message about some files, and their names. */
export type Report = Map<string, string[]>;

/** The messages that only say that a file was written. */
export const WRITTEN = ["files.saved", "files.held"];

/** The student's own code, which may use the network, could come to import one of these. */
const IMPORTABLE = /\.(py|pyc|so|pth|whl)$/i;

/** Fires "change" when the code is put on or off the network. */
export const standingEvents = new EventTarget();

let folder = myFiles;
let isFromLink = false;
let holdsStudentsFiles = true;
/** The files that the current worker has, each with the folder's stamp for it. */
let mirrored = new Map<string, number>();
let saving: Promise<unknown> = Promise.resolve();
let report: Report = new Map();
/** Files that the worker has changed since it last sent them. */
const behind = new Set<string>();
const writtenByCode = new Set<number | undefined>(); // By stamp.
const listeners: ((names: string[]) => void)[] = [];

export function currentFolder(): Folder {
  return folder;
}

/** Tells of files that were added, edited or deleted by hand or in another tab. */
export function onFilesChanged(listener: (names: string[]) => void): void {
  listeners.push(listener);
}

export function startMirror(): void {
  python.prepare(putFiles);
  folder.addEventListener("change", folderChanged);
  const inOrder = (act: (name: string, details: Record<string, unknown>) => unknown) => (details: unknown) => {
    const file = (details ?? {}) as Record<string, unknown>;
    saving = saving.then(() => act(String(file.name), file)).catch(() => note("files.unreadable", String(file.name)));
  };
  Object.assign(python.services, {
    "files.changing": inOrder((name) => behind.add(name)),
    "files.written": inOrder((name, { size, base64 }) => keep(name, Number(size), String(base64))),
    "files.removed": inOrder(drop),
  });
}

/** A change takes a new worker, so that nothing is carried across. */
export function setStanding({ isShared, fromLink }: Standing, { isNewScript = false } = {}): void {
  const wasFromLink = isFromLink;
  isFromLink = Boolean(isShared || fromLink);
  const keepsFolder = isShared ? folder !== myFiles && !isNewScript : folder === myFiles;
  if (keepsFolder && isFromLink === wasFromLink && !(isNewScript && isFromLink)) return;
  if (!keepsFolder) {
    folder.removeEventListener("change", folderChanged);
    folder = isShared ? new Folder(false) : myFiles;
    folder.addEventListener("change", folderChanged);
    holdsStudentsFiles = !isShared;
  }
  renewNetwork();
}

/** A file that the student gives to the code. */
export function addFile(name: string, content: ArrayBuffer): Promise<void> {
  if (!holdsStudentsFiles) {
    holdsStudentsFiles = true;
    renewNetwork();
  }
  folder.addedByHand.add(name);
  return folder.write(name, content);
}

export function isOffline(): boolean {
  return isFromLink && holdsStudentsFiles;
}

/** Whether a file that code from a link has written may join the student's own. */
export function isHarmless(name: string): boolean {
  return !IMPORTABLE.test(name);
}

/** Waits until all that the code has written is saved, and says what became of it. */
export async function filesSettled(): Promise<Report> {
  await saving;
  for (const name of behind) note("files.cut_short", name);
  behind.clear();
  const settled = report;
  report = new Map();
  return settled;
}

function renewNetwork(): void {
  python.network = new Network(isOffline() ? "offline" : "online");
  if (python.state !== "off") python.stop();
  standingEvents.dispatchEvent(new Event("change"));
}

async function folderChanged(): Promise<void> {
  python.prepare(putFiles);
  const known = new Map(mirrored);
  const stamps = new Map((await folder.list()).map(({ name, stamp }) => [name, stamp]));
  const isChanged = (name: string) => known.get(name) !== stamps.get(name) && !writtenByCode.has(stamps.get(name));
  const names = [...known.keys(), ...stamps.keys()].filter(isChanged);
  if (names.length > 0) for (const listener of listeners) listener(names);
}

async function putFiles(call: Call, isNewWorker: boolean): Promise<void> {
  await saving;
  if (isNewWorker) mirrored = new Map();
  const [source, known] = [folder, mirrored];
  const entries = await source.list();
  for (const name of [...known.keys()].filter((each) => !entries.some((entry) => entry.name === each))) {
    await call("session.files.remove", { name });
    known.delete(name);
  }
  for (const { name, stamp } of entries.filter((entry) => known.get(entry.name) !== entry.stamp)) {
    const data = await source.read(name);
    if (data) await call("session.files.put", { name }, { data });
    known.set(name, stamp);
  }
}

function note(message: string, name: string): void {
  const names = report.get(message) ?? [];
  if (!names.includes(name)) report.set(message, [...names, name]);
}

async function keep(name: string, size: number, base64: string): Promise<void> {
  const [target, known] = [folder, mirrored];
  behind.delete(name);
  const isUnwelcome = isFromLink && target === myFiles && !isHarmless(name);
  const refusal = isUnwelcome ? "files.code_from_link" : await target.refusal(name, size);
  if (refusal) return note(refusal, name);
  const text = atob(base64);
  if (text.length !== size) return note("files.unreadable", name);
  const bytes = new Uint8Array(size);
  for (let at = 0; at < size; at++) bytes[at] = text.charCodeAt(at);
  const stamp = Math.random();
  known.set(name, stamp);
  writtenByCode.add(stamp);
  target.addedByHand.delete(name);
  await target.write(name, bytes.buffer, stamp);
  note(target.isSaved ? "files.saved" : "files.held", name);
}

/** Not where another tab has since put a newer file in its place. */
async function drop(name: string): Promise<void> {
  const [target, known] = [folder, mirrored];
  behind.delete(name);
  const stamp = known.get(name);
  known.delete(name);
  for (const message of WRITTEN) report.set(message, report.get(message)?.filter((each) => each !== name) ?? []);
  if ((await target.list()).some((entry) => entry.name === name && entry.stamp === stamp)) await target.remove(name);
}
