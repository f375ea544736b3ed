/** A script that runs outside the site: by itself, or zipped with the files and modules that it names. */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { download } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { site } from "../../platform/site";
import { fetchPack } from "../../runtime/downloads";
import { Python } from "../../runtime/python";
import { currentFolder } from "../files/mirror";
import type { Script } from "./scripts";

const COURSE_PACK = "data.";

/** Resolves to what the student should be told. */
export async function downloadScript({ name, code }: Script): Promise<string> {
  const words = name.replace(/\.py$/, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  // Never one word: a script called "numpy" or "random" would be imported in place of that module.
  const stem = (words.length > 1 ? words : [...words, "script"]).join("-");
  // Apart from the page's worker, which may be busy.
  const python = new Python();
  try {
    const portable = await python.call<string>("assistance.portable.script", { code, language });
    const files = await filesUsed(code, python);
    if (files.size === 0) download(`${stem}.py`, portable, "text/x-python");
    else
      download(
        `${stem}.zip`,
        zipSync({ ...Object.fromEntries(files), [`${stem}.py`]: strToU8(portable) }, { level: 0 }),
      );
    return say(files.size === 0 ? "playground.downloaded" : "playground.downloaded_zip", { name: `${stem}.py` });
  } catch {
    download(`${stem}.py`, code, "text/x-python");
    return say("playground.downloaded_as_typed");
  } finally {
    python.close();
  }
}

async function filesUsed(code: string, python: Python): Promise<Map<string, Uint8Array>> {
  const ofCourse = Object.keys(site.packs).filter((pack) => pack.startsWith(COURSE_PACK));
  const own = await currentFolder().list();
  const names = [...ofCourse.map((pack) => pack.slice(COURSE_PACK.length)), ...own.map(({ name }) => name)];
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

async function readFile(name: string): Promise<Uint8Array> {
  const own = await currentFolder().read(name);
  if (own) return new Uint8Array(own);
  return Object.values(unzipSync(new Uint8Array(await fetchPack(COURSE_PACK + name))))[0] as Uint8Array;
}
