/** Downloads under Node, so that the build can run a lesson that reads data by URL. */
import { execFileSync } from "node:child_process";
import { readFileSync, readSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { type Answer, isPlain, streamed, type Wanted, type Web } from "./web";

// Node cannot wait for a request without its event loop, but it can wait for another process.
const CHILD = `
const v8 = require("node:v8");
(${streamed})(v8.deserialize(require("node:fs").readFileSync(0))).then((it) => process.stdout.write(v8.serialize(it)));`;

/** The build is asked first, and answers with the path of its copy, if it has one: see builder/course/downloads.py. */
export function nodeWeb(writeLine: (line: string) => void): Web {
  function fromBuild(wanted: Wanted): Answer | undefined {
    if (!isPlain(wanted)) return undefined;
    writeLine(JSON.stringify({ download: wanted.url }));
    const { copy } = JSON.parse(readLineNow());
    if (!copy) return undefined;
    const file = readFileSync(copy);
    const end = file.indexOf("\n");
    const headers: [string, string][] = [["content-type", file.toString("utf8", 0, end)]];
    return {
      head: { status: 200, reason: "OK", url: wanted.url, headers },
      body: new Uint8Array(file.subarray(end + 1)),
    };
  }

  return {
    download: async (wanted) => fromBuild(wanted) ?? streamed(wanted),
    downloadNow: (wanted) =>
      fromBuild(wanted) ??
      deserialize(execFileSync(process.execPath, ["-e", CHILD], { input: serialize(wanted), maxBuffer: Infinity })),
  };
}

function readLineNow(): string {
  const buffer = Buffer.alloc(4096);
  let line = "";
  while (!line.endsWith("\n")) {
    try {
      const count = readSync(0, buffer);
      if (!count) process.exit(1);
      line += buffer.toString("ascii", 0, count);
    } catch (error) {
      // Node has told the pipe not to wait.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
  return line;
}
