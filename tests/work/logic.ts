/** Lets pytest call the model of saved work: a list of [function, ...arguments] in, the results out. */

import { readHandIn } from "../../web/posteriori/app/src/model/assignment/hand-in";
import { handInAsText, handInsInText } from "../../web/posteriori/app/src/model/assignment/hand-in-text";
import { bringIn } from "../../web/posteriori/app/src/model/merging";
import { live } from "./two_devices";

async function meet(here, incoming) {
  const values = new Map([["key", here]]);
  const store = { load: (key) => values.get(key), save: (key, value) => values.set(key, value) };
  let asked = 0;
  await bringIn(store, [["key", incoming]], async (disputes) => {
    asked += disputes.length;
    return disputes.map(() => "incoming");
  });
  return { asked, kept: values.get("key") };
}

const functions = {
  live,
  meet,
  asText: (json) => handInAsText(readHandIn(json)),
  inText: async (text) => (await handInsInText(text)).map((found) => found.reason ?? readHandIn(found)),
};

async function main() {
  const results = [];
  for (const [name, ...values] of JSON.parse(require("node:fs").readFileSync(0, "utf-8"))) {
    results.push(await functions[name](...values));
  }
  console.log(JSON.stringify(results));
}
main();
