/** What a notebook's next worker should start with. A wrong guess only costs time, as Python fetches what it lacks. */
import { site } from "../../platform/site";
import type { Cell } from "./cell";

const IMPORT = /^\s*(?:from|import)\s+(\w+)/gm;
const ON_NUMPY = ["numpy", "pycore", "matplotlib", "pandas", "scipy", "seaborn", "sklearn"];

/** A script may come to say anything, so it always gets numpy. `next` are the cells of a lesson that are about to run. */
export function expectedBy(kind: "lesson" | "script", all: Cell[], next: Cell[] = []) {
  const joined = (cells: Cell[]) => cells.map(({ code }) => code).join("\n");
  if (kind === "script") return { code: joined(all), numpy: true };
  const imported = [...joined(all).matchAll(IMPORT)].map(([, name]) => name as string);
  const mayUseNumpy = (name: string) => ON_NUMPY.includes(name) || `data.${name}.py` in site.packs;
  return { code: joined(next), numpy: imported.some(mayUseNumpy) };
}
