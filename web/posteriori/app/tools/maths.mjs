// Typesets maths: reads a JSON line {tex, display}, writes a JSON line {html} or {problem}.
import { createInterface } from "node:readline";
import katex from "katex";

// P(A \mid B) must not break across lines.
const macros = { "\\mid": "\\mathrel{∣}\\nobreak" };

for await (const line of createInterface({ input: process.stdin })) {
  const { tex, display } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ html: katex.renderToString(tex, { displayMode: display, strict: false, macros }) }));
  } catch (error) {
    console.log(JSON.stringify({ problem: error.rawMessage ?? error.message }));
  }
}
