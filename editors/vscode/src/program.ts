// Finding a robotslint that can serve.

import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import * as path from "node:path";
import { pathToFileURL } from "node:url";

import { type LogOutputChannel, workspace } from "vscode";

export interface Program {
  command: string;
  args: string[];
  options: { cwd: string };
}

export const isWindows = process.platform === "win32";
// The first run of uvx downloads the dependencies, and perhaps Python.
const TIMEOUT_MS = 300_000;

function workspaceFolders(): string[] {
  return (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

function mayRun(file: string): boolean {
  const isInside = (folder: string) => {
    const relative = path.relative(folder, file);
    return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  };
  return workspace.isTrusted || !workspaceFolders().some(isInside);
}

/** Full paths, because for a bare name Windows would try the working directory first. */
export function onPath(name: string): string[] {
  const file = isWindows && !name.endsWith(".exe") ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, file))
    .filter((found) => existsSync(found) && mayRun(found));
}

function inEnvironment(folder: string): string {
  return path.join(folder, isWindows ? "Scripts/robotslint.exe" : "bin/robotslint");
}

export function chosenPath(): string {
  return workspace.getConfiguration("robotslint").get("path", "").trim();
}

function candidates(extensionPath: string): [string, ...string[]][] {
  const chosen = chosenPath();
  if (chosen) {
    const isBareName = path.basename(chosen) === chosen;
    const file = path.resolve(workspaceFolders()[0] ?? extensionPath, chosen);
    return (isBareName ? onPath(chosen) : [file].filter(mayRun)).map((found) => [found]);
  }
  const environments = workspaceFolders().flatMap((folder) =>
    [".venv", "venv", "env"].map((name) => inEnvironment(path.join(folder, name))),
  );
  const installed = [
    ...environments.filter(mayRun),
    ...onPath("robotslint"),
    // install.py makes this one.
    inEnvironment(path.join(extensionPath, "venv")),
  ].filter((file) => existsSync(file));
  // Our own wheel: the name "robotslint" on a package index is not ours.
  const dist = path.join(extensionPath, "dist");
  const wheel = readdirSync(dist).find((name) => name.endsWith(".whl")) ?? "";
  const source = `robotslint[lsp] @ ${pathToFileURL(path.join(dist, wheel)).href}`;
  return [
    ...[...new Set(installed)].map((file): [string] => [file]),
    ...onPath("uvx")
      .slice(0, 1)
      .map((uvx): [string, ...string[]] => [uvx, "--python=>=3.11", "--from", source, "robotslint"]),
  ];
}

/** Why it cannot serve, if so. A server whose input ends at once exits with 0. */
function failureOf({ command, args, options }: Program): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = execFile(command, args, { ...options, timeout: TIMEOUT_MS }, (error) => {
      resolve(error?.message);
    });
    child.stdin?.end();
  });
}

/** The first that works. One that lacks the extra "lsp", or is too old, is passed over. */
export async function findProgram(
  extensionPath: string,
  log: LogOutputChannel,
): Promise<Program | undefined> {
  // uvx takes hints from its working directory.
  const cwd = (workspace.isTrusted ? workspaceFolders()[0] : undefined) ?? extensionPath;
  for (const [command, ...first] of candidates(extensionPath)) {
    const args = [...first, "server", `--clientProcessId=${String(process.pid)}`];
    const program = { command, args, options: { cwd } };
    const failure = await failureOf(program);
    if (failure === undefined) {
      log.info(`Using ${command}`);
      return program;
    }
    log.warn(`${command} cannot be used. ${failure}`);
  }
  return undefined;
}
