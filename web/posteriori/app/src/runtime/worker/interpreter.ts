/** Pyodide with the kernel in it: the same code in the page's worker and under Node at build time. */
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { HAS_JSPI, INTERPRETER_PACKS, KERNEL_PACKS } from "./protocol";
import type { Web } from "./web";

export interface Host {
  language: string;
  pyodideOptions: NonNullable<Parameters<typeof loadPyodide>[0]>;
  /** Called once the interpreter is up, before the kernel or any package is in it. */
  onBareInterpreter?(pyodide: PyodideAPI): void;
  pack(name: string): Promise<Uint8Array>;
  web: Web;
  emit(json: string): void;
  ask(service: string, details: string): Promise<string>;
}

export interface Interpreter {
  pyodide: PyodideAPI;
  call(name: string, jsonArguments: string, data?: ArrayBuffer): Promise<string | Uint8Array>;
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
  const [library, index] = [open("python.start"), open("posteriori.index")];
  const indexText = async (name: string) => new TextDecoder().decode((await index)[`lib/posteriori/${name}`]);
  const kernel = Promise.all(KERNEL_PACKS.map(open));

  const pyodide = await loadPyodide({
    ...host.pyodideOptions,
    lockFileContents: indexText("pyodide-lock.json"),
    env: { ...ENVIRONMENT, ...host.pyodideOptions.env },
    fsInit: async (fileSystem) => {
      for (const files of [await library, await index]) write(fileSystem, files);
    },
  });
  host.onBareInterpreter?.(pyodide);
  for (const files of await kernel) write(pyodide.FS, files);
  // Or installing a package that depends on numpy would fetch a second copy.
  for (const name of JSON.parse(await indexText("hosted.json"))) pyodide.loadedPackages[name] = "default channel";

  pyodide.registerJsModule("posteriori_host", {
    web: host.web,
    emit: host.emit,
    ask: host.ask,
    unpack: async (names: string) => {
      for (const files of await Promise.all<Files>(JSON.parse(names).map(open))) write(pyodide.FS, files);
    },
  });
  const dispatch = pyodide.pyimport("posteriori.kernel.dispatch");
  dispatch.start(host.language, JSON.stringify([...INTERPRETER_PACKS, ...KERNEL_PACKS]), HAS_JSPI);
  const handle = dispatch.handle;

  return {
    pyodide,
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
