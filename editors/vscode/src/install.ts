// The one message for when there is no robotslint.

import * as path from "node:path";

import * as vscode from "vscode";

import { chosenPath, isWindows, onPath } from "./program";

export const INSTALL_TASK = "Install robotslint";
const RUN = "Run it";
const LOG = "Show the log";

export async function sayWhatToRun(
  extensionPath: string,
  log: vscode.LogOutputChannel,
): Promise<void> {
  const name = isWindows ? (onPath("py").length ? "py" : "python") : "python3";
  const [python] = onPath(name);
  const script = path.join(extensionPath, "install.py");
  const choice = await (chosenPath()
    ? vscode.window.showErrorMessage(
        'robots.txt is not being checked, because the program in the setting "robotslint.path" ' +
          "cannot be used. Correct the setting, or clear it.",
        LOG,
      )
    : vscode.window.showErrorMessage(
        "robots.txt is not being checked, because no working robotslint was found. To install " +
          `it, run this with Python 3.11 or later: ${name} "${script}"`,
        ...(python && vscode.workspace.isTrusted ? [RUN] : []),
        LOG,
      ));
  if (choice === LOG) {
    log.show();
  } else if (choice === RUN && python) {
    const execution = new vscode.ProcessExecution(python, [script], { cwd: extensionPath });
    const scope = vscode.TaskScope.Workspace;
    await vscode.tasks.executeTask(
      new vscode.Task({ type: "process" }, scope, INSTALL_TASK, "robotslint", execution),
    );
  }
}
