/** Downloads under Node, so that the build can run a lesson that reads data by URL. */
import { execFileSync } from "node:child_process";
import { deserialize, serialize } from "node:v8";
import { streamed, type Web } from "./web";

// Node cannot wait for a request without its event loop, but it can wait for another process.
const CHILD = `
const v8 = require("node:v8");
(${streamed})(v8.deserialize(require("node:fs").readFileSync(0))).then((it) => process.stdout.write(v8.serialize(it)));`;

export const nodeWeb: Web = {
  download: streamed,
  downloadNow: (wanted) =>
    deserialize(execFileSync(process.execPath, ["-e", CHILD], { input: serialize(wanted), maxBuffer: Infinity })),
};
