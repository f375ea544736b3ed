/** Starts Pyodide so that a snapshot can be taken of it, or from a snapshot. */
import type { PyodideConfig } from "pyodide";
// @ts-expect-error Pyodide ships no types for this file.
import createModule from "pyodide/pyodide.asm.mjs";
import type { Emscripten, Imports } from "./emscripten";
import { openImage, packImage } from "./image";
import { type Link, recordLinks, replayLinks } from "./linking";

interface Description {
  links: Link[];
  tableLength: number;
  /** The JavaScript objects that Python holds, in Pyodide's own form. */
  references: unknown;
}

const STANDARD_STREAMS = 3;

export const plainStart: PyodideConfig = { createPyodideModule: createModule };

/** `host` is the one object of ours that Python holds. `take` is for when no Python is running. */
export function recordedStart(host: object): { options: PyodideConfig; take(): ArrayBuffer } {
  let module: Emscripten;
  let links: Link[];
  const createPyodideModule = (settings: Emscripten) =>
    create(settings, (imports) => {
      [module, links] = [settings, recordLinks(settings, imports)];
    });
  const take = () => {
    const open = module.FS.streams.slice(STANDARD_STREAMS).find(Boolean);
    if (open) throw new Error(`A snapshot cannot hold the open file ${open.path}`);
    const references = module.API.serializeHiwireState((object) => {
      if (object !== host) throw new Error(`A snapshot cannot hold ${object}`);
      return "host";
    });
    return packImage({ links, tableLength: module.wasmTable.length, references } satisfies Description, module.HEAPU32);
  };
  return { options: { createPyodideModule, _makeSnapshot: true } as unknown as PyodideConfig, take };
}

/** The snapshot must have been given, and the files of its packs be in place, by the time that Pyodide restores it. */
export function restoredStart(host: object): { options: PyodideConfig; give(snapshot: ArrayBuffer): void } {
  // Pyodide keeps its options for good, and they must not keep these many bytes.
  const unused: ArrayBuffer[] = [];
  const createPyodideModule = async (settings: Emscripten) => {
    let imports: Imports;
    const module = await create(settings, (given) => {
      imports = given;
    });
    module.API.restoreSnapshot = () => {
      const { description, memoryBytes, copyTo } = openImage<Description>(unused.pop() as ArrayBuffer);
      if (memoryBytes > module.HEAPU32.byteLength) module.growMemory(memoryBytes);
      replayLinks(module, imports, description.links, () => copyTo(module.HEAPU32));
      if (module.wasmTable.length !== description.tableLength) throw new Error("The snapshot's libraries do not fit");
      return description.references;
    };
    return module;
  };
  const options = { createPyodideModule, _loadSnapshot: new Uint8Array(), _snapshotDeserializer: () => host };
  return { options: options as unknown as PyodideConfig, give: (snapshot) => unused.push(snapshot) };
}

/** Emscripten makes its module out of the very object that holds the settings. */
function create(settings: Emscripten, onImports: (imports: Imports) => void): Promise<Emscripten> {
  const { instantiateWasm } = settings;
  settings.instantiateWasm = (imports, done) => {
    onImports(imports.env);
    return instantiateWasm(imports, done);
  };
  return createModule(settings);
}
