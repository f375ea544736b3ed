/** Pyodide with the kernel in it: the same code in the page's worker and under Node at build time. */
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { HAS_JSPI, INDEX_PACK, NUMPY_PACK, type Start } from "./protocol";
import { plainStart, recordedStart, restoredStart } from "./snapshots";
import type { Web } from "./web";

export interface Host extends Start {
  pyodideOptions: NonNullable<Parameters<typeof loadPyodide>[0]>;
  snapshot?: Promise<ArrayBuffer>;
  pack(name: string): Promise<Uint8Array>;
  web: Web;
  emit(json: string): void;
  ask(service: string, details: string): Promise<string>;
}

export interface Interpreter {
  pyodide: PyodideAPI;
  call(name: string, jsonArguments: string, data?: ArrayBuffer): Promise<string | Uint8Array>;
  /** Only where it was started with `makesSnapshot`. */
  takeSnapshot?(): ArrayBuffer;
}

type Files = Record<string, Uint8Array>;

const ENVIRONMENT = {
  // Pyodide looks for the standard library only in its zip, and the packs bring it as loose files.
  PYTHONPATH: "/lib/python3.14",
  MPLBACKEND: "module://posteriori.kernel.output.figures",
  MPLCONFIGDIR: "/tmp",
};

const MOST_MEMORY = 2 ** 31;
const { grow } = WebAssembly.Memory.prototype;
// Past 2 GiB, Pyodide garbles the strings that it hands to JavaScript. Refused, the growth becomes a MemoryError.
WebAssembly.Memory.prototype.grow = function (pages: number) {
  if (this.buffer.byteLength + pages * 65_536 > MOST_MEMORY) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

export async function startInterpreter(host: Host): Promise<Interpreter> {
  const open = async (name: string): Promise<Files> => unzipSync(await host.pack(name));
  const index = open(INDEX_PACK);
  const indexText = async (name: string) => new TextDecoder().decode((await index)[`lib/posteriori/${name}`]);
  const arriving = [index, ...host.packs.map(open)];
  const writeNext = async (fileSystem: PyodideAPI["FS"], count = Infinity) => {
    for (const files of arriving.splice(0, count)) write(fileSystem, await files);
  };
  const bridge = {
    web: host.web,
    emit: host.emit,
    ask: host.ask,
    unpack: async (names: string) => {
      for (const files of await Promise.all<Files>(JSON.parse(names).map(open))) write(pyodide.FS, files);
    },
  };
  const { isRestored } = host;
  const restored = isRestored ? restoredStart(bridge) : undefined;
  const recorded = host.makesSnapshot ? recordedStart(bridge) : undefined;

  const pyodide = await loadPyodide({
    ...host.pyodideOptions,
    ...((restored ?? recorded)?.options ?? plainStart),
    lockFileContents: indexText("pyodide-lock.json"),
    env: { ...ENVIRONMENT, ...host.pyodideOptions.env },
    async fsInit(fileSystem) {
      await writeNext(fileSystem, isRestored ? Infinity : 2);
      restored?.give((await host.snapshot) as ArrayBuffer);
    },
  });
  host.snapshot = undefined;
  // Or installing a package that depends on numpy would fetch a second copy. Pyodide wants none listed in a snapshot.
  for (const name of recorded ? [] : JSON.parse(await indexText("hosted.json")))
    pyodide.loadedPackages[name] = "default channel";

  if (!isRestored) pyodide.registerJsModule("posteriori_host", bridge);
  await writeNext(pyodide.FS, 1);
  const dispatch = pyodide.pyimport("posteriori.kernel.dispatch");
  if (!isRestored) dispatch.install();
  await writeNext(pyodide.FS);
  dispatch.start(host.language, JSON.stringify(host.packs), HAS_JSPI);
  if (host.packs.includes(NUMPY_PACK)) pyodide.pyimport("numpy").destroy();
  const handle = dispatch.handle;

  return {
    pyodide,
    takeSnapshot: recorded?.take,
    async call(name, jsonArguments, data) {
      const result = await handle(name, jsonArguments, data);
      if (typeof result === "string") return result;
      const bytes: Uint8Array = result.toJs();
      result.destroy();
      return bytes;
    },
  };
}

function write(fileSystem: PyodideAPI["FS"], files: Files): void {
  const folders = new Set<string>();
  for (const [name, bytes] of Object.entries(files)) {
    const path = `/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fileSystem.mkdirTree(folder);
    folders.add(folder);
    // An empty file may be a placeholder whose content has already come.
    if (bytes.length === 0 && fileSystem.analyzePath(path).exists) continue;
    fileSystem.writeFile(path, bytes, { canOwn: true } as object);
  }
}
