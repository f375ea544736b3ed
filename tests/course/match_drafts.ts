/** Lets pytest ask the page which cell each draft belongs to: a list of [cells, drafts, language] in, the matches out. */

import { matchDrafts } from "../../web/posteriori/app/src/model/drafts/matching";

const requests = JSON.parse(require("node:fs").readFileSync(0, "utf-8"));
console.log(JSON.stringify(requests.map(([cells, drafts, language]) => matchDrafts(cells, drafts, language))));
