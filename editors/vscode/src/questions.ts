// "Test a URL" and "What does my edit change?". The server answers from the text in the editor.

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";

import { mayConcernUs, type Server } from "./server";

export const ANSWER_SCHEME = "robotslint";

// The part of the built-in Git extension's interface that is used here.
interface GitExtension {
  getAPI(version: 1): {
    getRepository(uri: vscode.Uri): { show(ref: string, path: string): Promise<string> } | null;
  };
}

/** Null where there is none, or the Git extension is off, as in an untrusted workspace. */
async function committedText(uri: vscode.Uri): Promise<string | null> {
  try {
    const git = await vscode.extensions.getExtension<GitExtension>("vscode.git")?.activate();
    return (await git?.getAPI(1).getRepository(uri)?.show("HEAD", uri.fsPath)) ?? null;
  } catch {
    return null;
  }
}

export class Questions implements vscode.TextDocumentContentProvider {
  private readonly answers = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private url = "/";
  private crawlers = "Googlebot";

  constructor(private readonly server: Server) {}

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.answers.get(uri.path) ?? "";
  }

  async testUrl(): Promise<void> {
    const file = activeFile();
    const title = "Test a URL";
    const ask = (prompt: string, value: string) =>
      vscode.window.showInputBox({ title, prompt, value, ignoreFocusOut: true });
    const url = file && (await ask("Type a path or a full URL.", this.url));
    const crawlers =
      url &&
      (await ask("For which crawlers? Put commas between them. @all is every one.", this.crawlers));
    if (file && url && crawlers) {
      [this.url, this.crawlers] = [url, crawlers];
      await this.answer(title, "robotslint.test", [file.toString(), url, crawlers]);
    }
  }

  async showChanges(): Promise<void> {
    const file = activeFile();
    if (file) {
      const args = [file.toString(), await committedText(file)];
      await this.answer("What my edit changes", "robotslint.diff", args);
    }
  }

  private async answer(title: string, command: string, args: unknown[]): Promise<void> {
    const client = await this.server.running();
    if (!client) {
      this.server.restart();
      return;
    }
    const params = { command, arguments: args };
    this.answers.set(title, (await client.sendRequest(ExecuteCommandRequest.type, params)) as string);
    const uri = vscode.Uri.from({ scheme: ANSWER_SCHEME, path: title });
    this.changed.fire(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.window.showTextDocument(
      await vscode.languages.setTextDocumentLanguage(document, "robotslint-answer"),
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    );
  }
}

/** The file in focus, or the one beside an answer that is. */
function activeFile(): vscode.Uri | undefined {
  const active = vscode.window.activeTextEditor;
  const editors =
    active?.document.uri.scheme === ANSWER_SCHEME ? vscode.window.visibleTextEditors : [active];
  const found = editors.find((editor) => editor && mayConcernUs(editor.document));
  if (!found) {
    void vscode.window.showInformationMessage("Open a robots.txt first, or the code that makes one.");
  }
  return found?.document.uri;
}
