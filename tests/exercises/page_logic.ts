/** Lets pytest call the page's own reading and marking: a list of [function, ...arguments] in, the results out. */

import { variantFor } from "../../web/posteriori/app/src/model/assignment/assignment";
import { readHandIn } from "../../web/posteriori/app/src/model/assignment/hand-in";
import { markAnswer, markCode } from "../../web/posteriori/app/src/model/exercise/marking";
import { readNumber } from "../../web/posteriori/app/src/model/exercise/reading";
import { scoreOf } from "../../web/posteriori/app/src/model/marking/score";

const { exercises, calls } = JSON.parse(require("node:fs").readFileSync(0, "utf-8"));
const functions = {
  read: readNumber,
  mark: (id, variant, answer) => markAnswer(exercises[id], variant, answer),
  markCode: (id, run) => markCode(exercises[id], run),
  shares(json, run) {
    const { assignment, student, responses } = readHandIn(json);
    const share = (exercise, response) =>
      scoreOf(exercise, variantFor(assignment, student, exercise), response, run).share;
    return Object.fromEntries(responses.map((each) => [each.exercise, share(exercises[each.exercise], each)]));
  },
};
console.log(JSON.stringify(calls.map(([name, ...values]) => functions[name](...values))));
