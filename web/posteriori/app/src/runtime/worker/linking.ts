/**
 * Lets a snapshot hold shared libraries, such as numpy's. Their data is in the memory, but their code and their places in
 * the table of functions are not. So all that changes the table is written down, and done again in a new worker.
 */
import type { Emscripten, Imports } from "./emscripten";

export type Link =
  | { did: "open"; path: string; flags: number; handle: number; addresses: number[] }
  | { did: "look up"; handle: number; symbol: string; slot: number }
  // ctypes takes a slot for each Python function that C can call. `callback` stays only while the slot is in use.
  | { did: "take"; slot: number; callback?: number[] }
  | { did: "free"; slot: number };

// Of dlopen's flags, and of Emscripten's `struct dso`.
const [GLOBAL, NO_DELETE] = [256, 4096];
const [FLAGS_OFFSET, PATH_OFFSET] = [4, 36];

/** The list that it gives grows as Python runs. */
export function recordLinks(module: Emscripten, imports: Imports): Link[] {
  const links: Link[] = [];
  const word = (address: number) => module.HEAPU32[address >>> 2] as number;
  const taken = (slot: number) => links.findLast((link) => link.did === "take" && link.slot === slot);
  const after = (name: string, note: (result: number, ...given: [number, number, ...number[]]) => void) => {
    const plain = imports[name] as Imports[string];
    const noted = (...given: number[]) => {
      const result = plain(...given);
      note(result, ...(given as [number, number]));
      return result;
    };
    imports[name] = Object.assign(noted, plain);
  };
  const addresses: number[] = [];
  module.memoryForLibrary = (size) => {
    addresses.push(module.getMemory(size));
    return addresses.at(-1) as number;
  };
  after("_dlopen_js", (isOpen, handle) => {
    const [path, flags] = [module.UTF8ToString(handle + PATH_OFFSET), word(handle + FLAGS_OFFSET)];
    if (isOpen) links.push({ did: "open", path, flags, handle, addresses: addresses.splice(0) });
  });
  after("_dlsym_js", (slot, handle, symbol) => {
    if (typeof slot === "number" && slot) {
      links.push({ did: "look up", handle, symbol: module.UTF8ToString(symbol), slot });
    }
  });
  after("ffi_closure_alloc_js", (closure) => links.push({ did: "take", slot: word(closure) }));
  after("ffi_prep_closure_loc_js", (_, ...callback) => Object.assign(taken(callback[4] as number) ?? {}, { callback }));
  after("ffi_closure_free_js", () => {
    const slot = module.freeTableIndexes.at(-1) as number;
    Object.assign(taken(slot) ?? {}, { callback: undefined });
    links.push({ did: "free", slot });
  });
  return links;
}

/** A library writes its first data as it loads, so `restoreMemory` comes after that, and before the callbacks. */
export function replayLinks(module: Emscripten, imports: Imports, links: Link[], restoreMemory: () => void): void {
  module.isReplayingLinks = true;
  for (const link of links) {
    if (!replay(module, link)) throw new Error(`The snapshot's libraries do not fit: ${JSON.stringify(link)}`);
  }
  Object.assign(module, { isReplayingLinks: false, memoryForLibrary: undefined });
  restoreMemory();
  for (const link of links)
    if (link.did === "take" && link.callback) imports.ffi_prep_closure_loc_js?.(...link.callback);
}

/** Says whether it came out as it did the first time. */
function replay(module: Emscripten, link: Link): boolean {
  const { loadedLibsByHandle, loadedLibsByName } = module.LDSO;
  switch (link.did) {
    case "open": {
      const [path, addresses] = [module.PATH.normalize(link.path), [...link.addresses]];
      const flags = { global: Boolean(link.flags & GLOBAL), nodelete: Boolean(link.flags & NO_DELETE) };
      module.memoryForLibrary = () => addresses.shift() as number;
      module.loadDynamicLibrary(path, flags, flags.global ? null : {});
      loadedLibsByHandle[link.handle] = loadedLibsByName[path];
      return addresses.length === 0;
    }
    case "look up":
      return module.addFunction(loadedLibsByHandle[link.handle]?.exports[link.symbol]) === link.slot;
    case "take":
      return module.getEmptyTableSlot() === link.slot;
    case "free":
      module.freeTableIndexes.push(link.slot);
      return true;
  }
}
