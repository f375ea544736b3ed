/** Lets pytest call the teacher's page's logic: a list of [function, ...arguments] in, the results out. */

import { normalisedNumber, variantFor } from "../../web/posteriori/app/src/model/assignment/assignment";
import { readClassList } from "../../web/posteriori/app/src/model/marking/class-list";
import { writeCsv } from "../../web/posteriori/app/src/model/marking/csv";
import { takeIn } from "../../web/posteriori/app/src/model/marking/intake";
import { peopleOf } from "../../web/posteriori/app/src/model/marking/roll";

const { readFileSync } = require("node:fs");
const { File } = require("node:buffer");

function take(files) {
  const opened = Object.entries(files).map(([name, base64]) => new File([Buffer.from(base64, "base64")], name));
  return takeIn(opened).catch(({ reason }) => reason);
}

const functions = {
  normalisedNumber,
  variantFor,
  readClassList,
  writeCsv,
  take,
  roll: async (files, list) => peopleOf((await take(files)).received, readClassList(list).students),
};
const calls = JSON.parse(readFileSync(0, "utf-8"));
Promise.all(calls.map(([name, ...values]) => functions[name](...values))).then((all) =>
  console.log(JSON.stringify(all)),
);
