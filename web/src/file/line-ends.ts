// CodeMirror turns every line end into \n. This keeps the file's own beside it, so that an edit
// changes only the bytes that it touches.
import { StateEffect, type ChangeSet } from "@codemirror/state";
import { undoableField } from "./undoable-field";

export const setExactText = StateEffect.define<string>();

export const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");

/** The text after the editor's changes. New lines end as the first line does. */
export function afterChanges(text: string, changes: ChangeSet): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  let pairs = 0;
  let nextPair = text.indexOf("\r\n");
  const offset = (position: number) => {
    while (nextPair >= 0 && nextPair < position + pairs) {
      pairs += 1;
      nextPair = text.indexOf("\r\n", nextPair + 2);
    }
    return position + pairs;
  };
  let result = "";
  let copied = 0;
  const append = (piece: string) => {
    // A lone \r and a \n that come to meet must stay two line ends.
    result += result.endsWith("\r") && piece.startsWith("\n") ? `\n${piece}` : piece;
  };
  changes.iterChanges((from, to, _from, _to, inserted) => {
    append(text.slice(copied, offset(from)));
    append(inserted.sliceString(0, inserted.length, lineEnd));
    copied = offset(to);
  });
  append(text.slice(copied));
  return result;
}

export const exactText = undoableField(setExactText, (text, change) =>
  change.docChanged ? afterChanges(text, change.changes) : text,
);
