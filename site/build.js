// Joins the page, the worker, the engine and the examples into one file, which can be opened from a
// disk. It runs in the folder that has those parts:  node build.js OUTPUT_FOLDER
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { examplesUnder } from "./examples.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const text = (/** @type {string} */ name) => readFileSync(name, "utf8");

const data = JSON.stringify({
  worker: `${text("engine.js")};\n${text("worker.js")}`,
  wasm: gzipSync(readFileSync("engine.wasm"), { level: 9 }).toString("base64"),
  examples: examplesUnder(root),
});

// The browser itself then sees to it that nothing is sent anywhere.
const policy =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob: 'self'; " +
  "style-src 'unsafe-inline'; img-src data:; form-action 'none'";

const page = text("page.html")
  .replace(/default-src [^"]*/, policy)
  .replace("{{data}}", () => data.replaceAll("<", "\\u003c"));
mkdirSync(argv[2], { recursive: true });
writeFileSync(join(argv[2], "index.html"), page);
copyFileSync(join(root, "site/offline.js"), join(argv[2], "offline.js"));
