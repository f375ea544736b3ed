import { unusedName } from "../../model/scripts";
import { site } from "../../platform/site";

export const COURSE_PACK = "data.";

/** Without the site's copies of what lessons read by URL, which are in a hidden folder. */
export const courseFiles = Object.keys(site.packs)
  .filter((pack) => pack.startsWith(COURSE_PACK) && !pack.startsWith(`${COURSE_PACK}.`))
  .map((pack) => pack.slice(COURSE_PACK.length));

/** "data.csv" or, where that is taken, "data_2.csv", which Python could also import. */
export function freeName(name: string, taken: string[]): string {
  return unusedName(name, taken, "_");
}
