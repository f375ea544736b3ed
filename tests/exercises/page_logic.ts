/** Lets pytest call the page's own reading and marking: a list of [function, ...arguments] in, the results out. */

import { markAnswer, markCode } from "../../web/posteriori/app/src/model/exercise/marking";
import { readNumber } from "../../web/posteriori/app/src/model/exercise/reading";

const { exercises, calls } = JSON.parse(require("node:fs").readFileSync(0, "utf-8"));
const functions = {
  read: readNumber,
  mark: (id, variant, answer) => markAnswer(exercises[id], variant, answer),
  markCode: (id, run) => markCode(exercises[id], run),
};
console.log(JSON.stringify(calls.map(([name, ...values]) => functions[name](...values))));
