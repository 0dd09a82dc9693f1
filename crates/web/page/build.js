// Joins the page, its styles, its scripts and the WebAssembly module into one HTML file.
// `cargo xtask web` puts the module in generated/, and then runs this with the file's name.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @type {(entry: string, define?: Record<string, string>) => string} */
function bundle(entry, define = {}) {
  const options = { bundle: true, minify: true, write: false, target: "es2022", define };
  return buildSync({ entryPoints: [entry], ...options }).outputFiles[0].text;
}

/** @type {(text: string) => string} */
function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const style = bundle("style/index.css");
const script = bundle("src/main.ts", { WORKER_SOURCE: JSON.stringify(bundle("src/worker.ts")) });
const wasm = gzipSync(readFileSync("generated/mazeway_bg.wasm"), { level: 9 }).toString("base64");

// The browser itself then refuses every request, and every script but these.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
];

const scripts = `<script id="wasm" type="text/plain">${wasm}</script>\n<script>${script}</script>`;
const page = readFileSync("index.html", "utf8")
  .replace("{{policy}}", () => policy.join("; "))
  .replace("<!-- style -->", () => `<style>${style}</style>`)
  .replace("<!-- script -->", () => scripts);
writeFileSync(process.argv[2], page);
