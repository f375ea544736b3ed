// Runs Pandoc: reads a JSON line {options, text, files}, writes a JSON line {result, warnings} or {problem}.
import { createInterface } from "node:readline";
import { setFlagsFromString } from "node:v8";

// We call a small part of Pandoc's 58 MB, so only that part is checked. It halves the start.
setFlagsFromString("--wasm-lazy-validation");
const { convert } = await import("pandoc-wasm");

const SPACES = { Space: " ", SoftBreak: "\n" };

/** Pandoc has a node for each word and each space. One for each run of them is far quicker to store and to walk. */
function withTextJoined(_, value) {
  if (!Array.isArray(value)) return value;
  const joined = [];
  for (const item of value) {
    const text = item?.t === "Str" ? item.c : SPACES[item?.t];
    if (text === undefined) joined.push(item);
    else if (joined.at(-1)?.t === "Str") joined.at(-1).c += text;
    else joined.push({ t: "Str", c: text });
  }
  return joined;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { options, text, files } = JSON.parse(line);
  const { stdout, stderr, warnings } = await convert(options, text, files);
  console.log(JSON.stringify(stdout ? { result: JSON.parse(stdout, withTextJoined), warnings } : { problem: stderr }));
}
