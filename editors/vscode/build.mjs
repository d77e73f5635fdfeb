// Builds robotslint.vsix, with a wheel of this checkout inside.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const root = join("..", "..");
rmSync("dist", { recursive: true, force: true });

// From a copy, because setuptools would pack whatever an earlier build left in build/.
const copy = mkdtempSync(join(tmpdir(), "robotslint-"));
try {
  for (const name of ["pyproject.toml", "README.md", "robotslint", "grammar"]) {
    cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  const python = process.platform === "win32" ? "python" : "python3";
  execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "-w", "dist", copy], {
    stdio: "inherit",
  });
} finally {
  rmSync(copy, { recursive: true });
}

await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
await createVSIX({
  packagePath: process.argv[2] ?? "robotslint.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
