import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const here = (path: string) => new URL(path, import.meta.url);

/** Writes the service worker, with the list of files that it keeps for offline use. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
    // The names of the assets hold their hashes.
    const version = createHash("sha256")
      .update(files.sort().join())
      .update(readFileSync(here("index.html")))
      .digest("hex");
    const build = JSON.stringify({ version, files: ["./", ...files] });
    const source = readFileSync(here("src/service-worker.js"), "utf8").replace("BUILD", build);
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

export default defineConfig({
  base: "./",
  plugins: [offline],
  define: {
    // A compressed response does not tell its full size, which the progress bar needs.
    ENGINE_BYTES: ["node_modules/pyodide/pyodide.asm.wasm", "generated/python.zip.zst"]
      .map((path) => statSync(here(path)).size)
      .reduce((sum, size) => sum + size),
  },
  logLevel: "warn",
  assetsInclude: ["**/*.zst"],
  build: {
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { pluginTimings: false } },
    license: { fileName: "licences.txt" },
  },
  worker: {
    format: "es",
    // Pyodide imports these only under Node.
    rolldownOptions: {
      external: [/^node:/, "ws"],
      checks: { pluginTimings: false, commonJsVariableInEsm: false, eval: false },
    },
  },
});
