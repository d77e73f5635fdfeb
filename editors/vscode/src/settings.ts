// Completion in robotslint.toml, from its JSON Schema. VS Code itself applies no schema to TOML,
// and Even Better TOML takes one from an extension only by an absolute URL.

import * as vscode from "vscode";

import schema from "../../../robotslint/robotslint.schema.json";

interface Schema {
  description?: string;
  enum?: string[];
  items?: Schema;
  properties?: Record<string, Schema | undefined>;
  additionalProperties?: Schema | boolean;
}

function child(parent: Schema | undefined, key: string): Schema | undefined {
  const others = parent?.additionalProperties;
  return parent?.properties?.[key] ?? (typeof others === "object" ? others : undefined);
}

function complete(document: vscode.TextDocument, at: vscode.Position): vscode.CompletionItem[] {
  const before = document.getText(new vscode.Range(0, 0, at.line, at.character));
  const line = document.lineAt(at).text.slice(0, at.character);
  if (line.includes("#")) return [];
  const isHeader = line.trimStart().startsWith("[");
  const header = [...before.matchAll(/^[ \t]*\[(.*)\]/gm)].at(-1)?.[1];
  const keys = isHeader ? [] : (header?.match(/"[^"]*"|[\w-]+/g) ?? []);
  const table = keys.reduce(child, schema as Schema | undefined);
  // A value starts after "=", and a list may run over several lines.
  const key = /^[ \t]*([\w-]+|"[^"\n]*")[ \t]*=[ \t]*(?:\[[^\]]*|[^\n[]*)(?![^])/m.exec(before)?.[1];
  const typed = /[\w-]*$/.exec(line)?.[0] ?? "";
  const range = new vscode.Range(at.translate(0, -typed.length), at);
  const item = (label: string, details: Partial<vscode.CompletionItem>) =>
    Object.assign(new vscode.CompletionItem(label), { range }, details);
  if (key === undefined) {
    return Object.entries(table?.properties ?? {}).map(([label, setting]) =>
      item(label, { kind: vscode.CompletionItemKind.Property, detail: setting?.description }),
    );
  }
  const setting = child(table, key);
  const isInQuotes = line.split('"').length % 2 === 0;
  return ((setting?.items ?? setting)?.enum ?? []).map((label) =>
    item(label, { insertText: isInQuotes ? label : `"${label}"` }),
  );
}

export function completeSettings(): vscode.Disposable {
  return vscode.languages.registerCompletionItemProvider(
    { pattern: "**/robotslint.toml" },
    { provideCompletionItems: complete },
    '"',
  );
}
