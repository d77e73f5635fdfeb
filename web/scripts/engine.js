// Writes generated/: the Python that the page ships, and what its first screen shows.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const web = fileURLToPath(new URL("..", import.meta.url));
const root = join(web, "..");
const generated = join(web, "generated");
const requirements = join(web, "requirements.txt");

/** @param {string[]} files */
function digest(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

/** The package's dependencies, in a folder of their own, whatever else this Python has. */
function installLibraries() {
  const cache = join(web, "node_modules", ".cache", `python-${digest([requirements])}`);
  const libraries = join(cache, "libraries");
  if (!existsSync(libraries)) {
    const isWindows = process.platform === "win32";
    const venv = join(cache, "venv");
    const pip = join(venv, isWindows ? "Scripts" : "bin", "pip");
    const options = ["--quiet", "--disable-pip-version-check", "--no-compile", "--no-deps"];
    execFileSync(isWindows ? "python" : "python3", ["-m", "venv", venv], { stdio: "inherit" });
    execFileSync(pip, ["install", ...options, "--target", libraries, "-r", requirements], {
      stdio: "inherit",
    });
  }
  return libraries;
}

const sources = ["robotslint", "grammar", "web/scripts"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(py|po|json|lark|js)$/.test(name))
    .map((name) => join(root, folder, name)),
);
const stamp = join(generated, digest([...sources, requirements, join(web, "package-lock.json")]));

if (!existsSync(stamp)) {
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated);
  // Bytecode must come from the Python that will run it, so the packing runs under Pyodide too.
  // Without the columns for tracebacks, it is a tenth smaller.
  const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/project", root);
  pyodide.mountNodeFS("/libraries", installLibraries());
  try {
    pyodide.runPython(readFileSync(join(web, "scripts", "pack.py"), "utf8"));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
  writeFileSync(stamp, "");
}
