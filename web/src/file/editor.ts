// The one editor. Every change to the file goes through it, so every change can be undone.
import {
  history,
  historyKeymap,
  isolateHistory,
  redoDepth,
  standardKeymap,
  undoDepth,
} from "@codemirror/commands";
import { lintGutter } from "@codemirror/lint";
import { Compartment, EditorState, StateEffect } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { batch, effect, signal, untracked } from "@preact/signals";
import start from "../../generated/start.json";
import type { Position } from "../engine/protocol";
import { t } from "../language";
import { notice, tell } from "../notices";
import { firstOpened, isUntouched, text } from "../work";
import { colours, setLight, type Light } from "./colours";
import { afterChanges, exactText, setExactText, withPlainLineEnds } from "./line-ends";
import { undoableField } from "./undoable-field";

export const canUndo = signal(false);
export const canRedo = signal(false);

const labels = new Compartment();

// In the editor's state, so that undoing the opening of a file takes this back too.
const setFirstOpened = StateEffect.define<string>();
const firstOpenedField = undoableField(setFirstOpened, (value) => value);

export const view = new EditorView({
  doc: text.value,
  extensions: [
    exactText.init(() => text.value),
    firstOpenedField.init(() => firstOpened.value),
    history(),
    keymap.of([...standardKeymap, ...historyKeymap]),
    lintGutter(),
    lineNumbers(),
    colours,
    labels.of([]),
    EditorView.lineWrapping,
    EditorView.domEventHandlers({
      paste(event, { state }) {
        const pasted = event.clipboardData?.getData("text/plain") ?? "";
        const { from, to } = state.selection.main;
        // A whole file is not meant to land in the middle of the one that the page starts with.
        const isFirstFile = isUntouched() && /user-agent/i.test(pasted);
        // Once a file is open, pasting over all of it is an edit, which can be compared.
        const replacesAll = to - from === state.doc.length;
        const isWholeFile =
          isFirstFile || (replacesAll && (from === to || firstOpened.value === start.file.text));
        if (pasted && isWholeFile) openText(pasted);
        return Boolean(pasted) && isWholeFile;
      },
      // The page opens dropped files.
      drop: (event) => Boolean(event.dataTransfer?.files.length),
    }),
    EditorState.transactionFilter.of((change) =>
      change.docChanged && isTooLarge(change.newDoc.length) ? [] : change,
    ),
    EditorView.updateListener.of(({ state }) => {
      batch(() => {
        // Undo would now take back something else than what the notice speaks of.
        if (notice.peek()?.canUndo && text.peek() !== state.field(exactText)) notice.value = null;
        text.value = state.field(exactText);
        firstOpened.value = state.field(firstOpenedField);
        canUndo.value = undoDepth(state) > 0;
        canRedo.value = redoDepth(state) > 0;
      });
    }),
  ],
});

effect(() => {
  const attributes = EditorView.contentAttributes.of({ "aria-label": t("editor"), tabindex: "0" });
  const effects = labels.reconfigure([attributes, placeholder(t("editorEmpty"))]);
  untracked(() => view.dispatch({ effects }));
});

/** Tells the user if so. The engine counts exactly, but the page must not choke first. */
export function isTooLarge(size: number): boolean {
  if (size > start.mostBytes) tell(t("tooLarge"), { isProblem: true });
  return size > start.mostBytes;
}

/** Changes only the part that differs. Steps of typing are undone together. */
export function replaceText(next: string, how?: "typed" | "opened"): void {
  const effects = how === "opened" ? [setFirstOpened.of(next)] : [];
  if (next === text.peek() && !effects.length) return;
  const [before, after] = [view.state.doc.toString(), withPlainLineEnds(next)];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  const changes = view.state.changes({
    from: head,
    to: before.length - tail,
    insert: after.slice(head, after.length - tail),
  });
  view.dispatch(
    how === "typed" && afterChanges(text.peek(), changes) === next
      ? { changes, userEvent: "input.type" }
      : {
          changes,
          effects: [setExactText.of(next), ...effects],
          annotations: isolateHistory.of("full"),
        },
  );
}

/** Takes a text for a newly opened file, with which later edits are compared. */
export function openText(opened: string): boolean {
  if (isTooLarge(opened.length)) return false;
  replaceText(opened, "opened");
  view.dispatch({ selection: { anchor: 0 } });
  view.scrollDOM.scrollTop = 0;
  return true;
}

export function offsetOf([number, column]: Position): number {
  const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
  return Math.min(line.from + column, line.to);
}

export function select(from: Position, to: Position = from): void {
  const selection = { anchor: offsetOf(from), head: offsetOf(to) };
  view.focus();
  view.dispatch({
    selection,
    effects: EditorView.scrollIntoView(selection.anchor, { y: "center" }),
  });
}

/** Marks a line. Only the editor scrolls to it, so the page stays where the user is. */
export function light(lit: Light | null): void {
  view.dispatch({ effects: setLight.of(lit) });
  if (!lit || view.hasFocus) return;
  const { top, bottom } = view.lineBlockAt(offsetOf([lit.line, 0]));
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom + 24 > scrollTop + clientHeight) {
    view.scrollDOM.scrollTop = top - clientHeight / 2;
  }
}
