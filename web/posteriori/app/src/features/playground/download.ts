/** A script that runs outside the site: by itself, or zipped with the files and modules that it names. */
import { strFromU8, strToU8, zipSync } from "fflate";
import type { Script } from "../../model/scripts";
import { download } from "../../platform/dom";
import { language, say } from "../../platform/messages";
import { Python } from "../../runtime/python";
import { filesNeeded } from "../files/needed";

/** Resolves to what the student should be told. */
export async function downloadScript({ name, code }: Script): Promise<string> {
  const words = name.replace(/\.py$/, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  // Never one word: a script called "numpy" or "random" would be imported in place of that module.
  const stem = (words.length > 1 ? words : [...words, "script"]).join("-");
  // Apart from the page's worker, which may be busy.
  const python = new Python();
  try {
    const files = await filesNeeded(code, python);
    const modules = [...files].flatMap(([file, content]) => (file.endsWith(".py") ? strFromU8(content) : []));
    const portable = await python.call<string>("assistance.portable.script", { code, language, modules });
    if (files.size === 0) download(`${stem}.py`, portable, "text/x-python");
    else
      download(
        `${stem}.zip`,
        zipSync({ ...Object.fromEntries(files), [`${stem}.py`]: strToU8(portable) }, { level: 0 }),
      );
    const how = say(files.size === 0 ? "playground.downloaded" : "playground.downloaded_zip", { name: `${stem}.py` });
    return portable.includes("from pycore import") ? `${how} ${say("playground.needs_pycore")}` : how;
  } catch {
    download(`${stem}.py`, code, "text/x-python");
    return say("playground.downloaded_as_typed");
  } finally {
    python.close();
  }
}
