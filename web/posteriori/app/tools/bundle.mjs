// Bundles the app: node bundle.mjs OUT, run in a folder that holds src/.
import { readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

const out = process.argv[2];
const shared = { bundle: true, minify: true, format: "esm", target: "es2022", metafile: true, legalComments: "none" };
const sources = readdirSync("src", { recursive: true }).map((name) => name.replaceAll("\\", "/"));

// Every style sheet goes into one file, layer by layer, so that a feature's rules can refine a widget's.
const sheets = ["platform/", "widgets/", "features/"].flatMap((layer) =>
  sources.filter((name) => name.startsWith(layer) && name.endsWith(".css")).sort(),
);
writeFileSync("style.css", sheets.map((name) => `@import "./src/${name}";`).join("\n"));

const asUrl = {
  name: "as-url",
  setup: (plugin) =>
    plugin.onResolve({ filter: /\?url$/ }, ({ path }) => ({
      path: createRequire(import.meta.url).resolve(path.slice(0, -4)),
    })),
};

const page = await build({
  ...shared,
  entryPoints: ["style.css", ...sources.filter((name) => name.startsWith("entries/")).map((name) => `src/${name}`)],
  outdir: join(out, "assets"),
  splitting: true,
  entryNames: "[name]-[hash]",
  // Every browser that runs Pyodide reads woff2.
  loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".wasm": "file" },
  plugins: [asUrl],
});
const worker = await build({
  ...shared,
  entryPoints: ["src/runtime/worker/browser.ts", "src/runtime/worker/node.ts", "src/runtime/service-worker.ts"],
  outdir: join(out, "worker"),
  entryNames: "[name]",
  outExtension: { ".js": ".mjs" },
  external: ["node:*", "ws"],
});
writeFileSync(join(out, "meta.json"), JSON.stringify({ page: page.metafile, worker: worker.metafile }));
