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
/** Each is tried once for a page, as what fails would fail again. */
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
  clearTimeout(timer);
  if (busy.size === 0) timer = setTimeout(() => makeWanted(() => busy.size === 0), QUIET_MS);
  else if (navigator.hardwareConcurrency <= FEW_CORES) maker?.end(new Stopped());
}

/** Without waiting for a quiet moment, as before the many workers that mark a class. */
export function makeWanted(mayBegin = () => true): Promise<void> {
  making = making.then(async () => {
    for (const [url, largeParts] of wanted) {
      if (tried.has(url)) continue;
      await make(url, largeParts, mayBegin).catch((error) => {
        if (error instanceof Stopped) tried.delete(url);
        else console.warn(`No snapshot was made: ${error}`);
      });
    }
  });
  return making;
}

async function make(url: string, largeParts: Part[], mayBegin: () => boolean): Promise<void> {
  const areStored = await Promise.all(SMALL_PARTS.map(({ pack }) => isStored(pack)));
  const parts = [...SMALL_PARTS.filter((_, at) => areStored[at]), ...largeParts].map(({ name }) => name);
  const known = await storedSnapshot(url);
  if (known && parts.every((name) => known.parts.includes(name))) return void wanted.delete(url);
  if (!(await isStored(NUMPY_PACK)) || !mayBegin()) return;
  tried.add(url);
  const sandbox = new Sandbox(new Network("offline"), { makesSnapshot: true });
  maker = sandbox;
  const { packs, bytes } = await sandbox.snapshot(parts).finally(() => {
    sandbox.end(new Stopped());
    maker = undefined;
  });
  await storeSnapshot(url, parts, packs, bytes);
}
