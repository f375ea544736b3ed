/** Makes the snapshots that the page's workers lacked, in a worker of its own that is given nobody's code or files. */
import { isStored } from "./downloads";
import { Network } from "./network";
import { Sandbox, Stopped } from "./sandbox";
import { type Part, SMALL_PARTS, snapshotUrl, storedSnapshot, storeSnapshot } from "./snapshots";
import { NUMPY_PACK } from "./worker/protocol";

const QUIET_MS = 1500;
/** With more cores than this, making one takes nothing from a run. */
const FEW_CORES = 2;

const wanted = new Map<string, Part[]>();
/** Each list of parts is tried once for a page, as what fails would fail again. */
const tried = new Set<string>();
const busy = new Set<object>();
let timer: ReturnType<typeof setTimeout>;
let maker: Sandbox | undefined;
let making = Promise.resolve();

/** It is made once every worker of the page has been idle for a while. */
export function wantSnapshot(largeParts: Part[]): void {
  wanted.set(snapshotUrl(largeParts), largeParts);
}

export function noteActivity(python: object, isBusy: boolean): void {
  if (isBusy) busy.add(python);
  else busy.delete(python);
  if (busy.size > 0 && navigator.hardwareConcurrency <= FEW_CORES) maker?.end(new Stopped());
  makeWhenQuiet();
}

/** Also for when more packs have been stored, which a snapshot could then hold. */
export function makeWhenQuiet(): void {
  clearTimeout(timer);
  if (busy.size === 0) timer = setTimeout(() => makeWanted(() => busy.size === 0), QUIET_MS);
}

/** Without waiting for a quiet moment, as before the many workers that mark a class. */
export function makeWanted(mayBegin = () => true): Promise<void> {
  making = making.then(async () => {
    for (const [url, largeParts] of wanted) {
      const parts = await partsToMake(url, largeParts);
      const attempt = String(parts);
      if (!parts || tried.has(attempt) || !mayBegin()) continue;
      tried.add(attempt);
      await make(url, parts).catch((error) => {
        if (error instanceof Stopped) tried.delete(attempt);
        else console.warn(`No snapshot was made: ${error}`);
      });
    }
  });
  return making;
}

/** Nothing, where the stored one will do. A large one takes too much memory to be made again for a small part. */
async function partsToMake(url: string, largeParts: Part[]): Promise<string[] | undefined> {
  const areStored = await Promise.all(SMALL_PARTS.map(({ pack }) => isStored(pack)));
  const parts = [...SMALL_PARTS.filter((_, at) => areStored[at]), ...largeParts].map(({ name }) => name);
  const known = await storedSnapshot(url);
  const willDo = known && (largeParts.length > 0 || parts.every((name) => known.parts.includes(name)));
  return !willDo && (await isStored(NUMPY_PACK)) ? parts : undefined;
}

async function make(url: string, parts: string[]): Promise<void> {
  const sandbox = new Sandbox(new Network("offline"), { makesSnapshot: true });
  maker = sandbox;
  const { packs, bytes } = await sandbox.snapshot(parts).finally(() => {
    sandbox.end(new Stopped());
    maker = undefined;
  });
  await storeSnapshot(url, parts, packs, bytes);
}
