import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const here = (path: string) => new URL(path, import.meta.url);

const LICENCES = "licences.txt";

/** Vite lists the licences of the page's own script. This adds the worker's and the fonts'. */
const licences: Plugin = {
  name: "licences",
  writeBundle({ dir = "dist" }) {
    const packages = ["fzstd", "@fontsource-variable/inter", "@fontsource-variable/jetbrains-mono"];
    const texts = [
      ...packages.map(
        (name) => `\n## ${name}\n\n${readFileSync(here(`node_modules/${name}/LICENSE`), "utf8")}`,
      ),
      readFileSync(here("generated/licences.txt"), "utf8"),
      "\n## Pyodide (MPL-2.0)\n\nSource and licence: https://github.com/pyodide/pyodide\n",
      "\n## Python (PSF-2.0), with part of its library\n\nhttps://docs.python.org/3/license.html\n",
    ];
    appendFileSync(`${dir}/${LICENCES}`, texts.join(""));
  },
};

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
    const build = JSON.stringify({ version, files: ["./", LICENCES, ...files] });
    const source = readFileSync(here("src/service-worker.js"), "utf8").replace("BUILD", build);
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

export default defineConfig({
  base: "./",
  plugins: [offline, licences],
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
    rolldownOptions: { checks: { bundlerTimings: false } },
    license: { fileName: LICENCES },
  },
  worker: {
    format: "es",
    // Pyodide imports these only under Node.
    rolldownOptions: {
      external: [/^node:/, "ws"],
      checks: { bundlerTimings: false, commonJsVariableInEsm: false, eval: false },
    },
  },
});
