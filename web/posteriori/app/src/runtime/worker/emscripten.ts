/** The private parts of Pyodide's module that snapshots use. docs/contributing.md lists them. */

export type Imports = Record<string, (...numbers: number[]) => number>;
type Library = { exports: Record<string, unknown> } | undefined;

export interface Emscripten {
  HEAPU32: Uint32Array<ArrayBuffer>;
  FS: { streams: ({ path: string } | null)[] };
  PATH: { normalize(path: string): string };
  LDSO: { loadedLibsByHandle: Record<number, Library>; loadedLibsByName: Record<string, Library> };
  API: {
    serializeHiwireState(name: (object: unknown) => unknown): unknown;
    restoreSnapshot(): unknown;
  };
  freeTableIndexes: number[];
  wasmTable: WebAssembly.Table;
  instantiateWasm(imports: { env: Imports }, done: unknown): unknown;
  UTF8ToString(address: number): string;
  addFunction(exported: unknown): number;
  getEmptyTableSlot(): number;
  getMemory(size: number): number;
  growMemory(size: number): void;
  loadDynamicLibrary(path: string, flags: object, localScope: object | null): void;
  // app/tools/bundle.mjs makes the loader heed these two.
  memoryForLibrary?(size: number): number;
  isReplayingLinks?: boolean;
}
