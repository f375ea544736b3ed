// Bundles the app: node bundle.mjs OUT, run in a folder that holds src/ and fonts.css.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { transform } from "lightningcss";

const out = process.argv[2];
const shared = { bundle: true, minify: true, format: "esm", target: "es2022", metafile: true, legalComments: "none" };
// Python needs Safari 16.4 or Chrome 112. The page's syntax is lowered further, so that older browsers can still read.
const READERS = { safari: 15, chrome: 96, firefox: 96 };
// Not modules: one runs before the first paint, and the other is copied into SCORM packages.
const PLAIN_SCRIPTS = ["entries/appearance.ts", "entries/scorm-frame.ts"];
const sources = readdirSync("src", { recursive: true }).map((name) => name.replaceAll("\\", "/"));

// Every style sheet goes into one file, layer by layer, so that a feature's rules can refine a widget's.
const sheets = ["platform/", "widgets/", "features/"].flatMap((layer) =>
  sources.filter((name) => name.startsWith(layer) && name.endsWith(".css")).sort(),
);
const imports = ["fonts.css", ...sheets.map((name) => `src/${name}`)];
writeFileSync("style.css", imports.map((name) => `@import "./${name}";`).join("\n"));

// esbuild leaves light-dark() as it is, and without it every colour would vanish.
const lowerStyles = {
  name: "lower-styles",
  setup: (plugin) =>
    plugin.onLoad({ filter: /\.css$/ }, ({ path }) => {
      const targets = Object.fromEntries(Object.entries(READERS).map(([name, version]) => [name, version << 16]));
      return { contents: transform({ filename: path, code: readFileSync(path), targets }).code, loader: "css" };
    }),
};

const asUrl = {
  name: "as-url",
  setup: (plugin) =>
    plugin.onResolve({ filter: /\?url$/ }, ({ path }) => ({
      path: createRequire(import.meta.url).resolve(path.slice(0, -4)),
    })),
};

// Our only changes to Pyodide. They let src/runtime/worker/linking.ts load a shared library where a snapshot has it.
const PATCHES = [
  // Its data must be at the same address as before.
  ["getMemory(metadata.memorySize+memAlign)", "(Module.memoryForLibrary??getMemory)(metadata.memorySize+memAlign)"],
  // What its relocations and constructors do is already in the snapshot.
  ["var applyRelocs=moduleExports[", "if(Module.isReplayingLinks)return moduleExports;var applyRelocs=moduleExports["],
  // After each library, it would go through every symbol of all the others. Only those asked for can be unresolved.
  ["var GOT={};", "var GOT={},askedFor=[];"],
  ["mutable:true},-1)}if(!weakImports", "mutable:true},-1);askedFor.push([symName,rtn])}if(!weakImports"],
  ["of Object.entries(GOT)){", "of askedFor=askedFor.filter(([,asked])=>asked.value==-1)){"],
];

const patchPyodide = {
  name: "patch-pyodide",
  setup: (plugin) =>
    plugin.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [before, after] of PATCHES) {
        const parts = contents.split(before);
        if (parts.length !== 2) throw new Error(`Pyodide's loader has changed: it should say ${before} exactly once`);
        contents = parts.join(after);
      }
      return { contents };
    }),
};

const assets = { ...shared, outdir: join(out, "assets"), entryNames: "[name]-[hash]" };
const plain = PLAIN_SCRIPTS.map((name) => `src/${name}`);
const early = await build({ ...assets, entryPoints: plain, format: "iife", target: "es2015" });
const entries = sources.filter((name) => name.startsWith("entries/") && !PLAIN_SCRIPTS.includes(name));
const page = await build({
  ...assets,
  entryPoints: ["style.css", ...entries.map((name) => `src/${name}`)],
  target: Object.entries(READERS).map(([name, version]) => `${name}${version}`),
  splitting: true,
  // Every browser that runs Pyodide reads woff2.
  loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".wasm": "file" },
  plugins: [asUrl, lowerStyles],
});
const worker = await build({
  ...shared,
  entryPoints: ["src/runtime/worker/browser.ts", "src/runtime/worker/node.ts", "src/runtime/service-worker.ts"],
  outdir: join(out, "worker"),
  entryNames: "[name]",
  outExtension: { ".js": ".mjs" },
  external: ["node:*", "ws"],
  plugins: [patchPyodide],
});
const meta = { early: early.metafile, page: page.metafile, worker: worker.metafile };
writeFileSync(join(out, "meta.json"), JSON.stringify(meta));
