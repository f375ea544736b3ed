/** The files that some code names or imports, so that it can be downloaded with them. */
import { strFromU8, unzipSync } from "fflate";
import { currentFolder } from "../../model/files/mirror";
import { fetchPack } from "../../runtime/downloads";
import { Python } from "../../runtime/python";
import { COURSE_PACK, courseFiles } from "./names";

/** The student's and the course's, and those that they need in turn. */
export async function filesNeeded(code: string, python: Python): Promise<Map<string, Uint8Array>> {
  const names = [...courseFiles, ...(await currentFolder().list()).map(({ name }) => name)];
  const files = new Map<string, Uint8Array>();
  const sources = [code];
  for (const source of sources) {
    for (const name of await python.call<string[]>("assistance.portable.named_files", { code: source, names })) {
      if (files.has(name)) continue;
      const content = await readFile(name);
      files.set(name, content);
      if (name.endsWith(".py")) sources.push(strFromU8(content));
    }
  }
  return files;
}

export async function ownFilesNeeded(code: string): Promise<[string, Uint8Array][]> {
  const own = (await currentFolder().list()).map(({ name }) => name);
  if (own.length === 0) return [];
  const python = new Python(); // Apart from the page's worker, which may be busy.
  const files = await filesNeeded(code, python).finally(() => python.close());
  return [...files].filter(([name]) => own.includes(name));
}

async function readFile(name: string): Promise<Uint8Array> {
  const own = await currentFolder().read(name);
  if (own) return new Uint8Array(own);
  return Object.values(unzipSync(new Uint8Array(await fetchPack(COURSE_PACK + name))))[0] as Uint8Array;
}
