// How the editor draws the text. This only colours it: what a line means is the engine's to say.
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

const words = new MatchDecorator({
  regexp: /#.*|^\uFEFF?\s*([\w-]+)\s*:/g,
  decoration: ([, key]) =>
    Decoration.mark(
      key ? { class: "key", attributes: { "data-key": key.toLowerCase() } } : { class: "comment" },
    ),
});

const coloured = ViewPlugin.define(
  (view) => ({
    marks: words.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = words.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

// A lone surrogate stands for a byte that is not UTF-8.
const invisible = highlightSpecialChars({
  addSpecialChars: /[\u00a0\udc80-\udcff]/u,
  render(code) {
    const isByte = code >= 0xdc80 && code <= 0xdcff;
    const hex = (isByte ? code - 0xdc00 : code).toString(16).toUpperCase();
    const textContent = isByte ? `\\x${hex}` : `U+${hex.padStart(4, "0")}`;
    return Object.assign(document.createElement("span"), { className: "invisible", textContent });
  },
});

export interface Light {
  line: number;
  kind: "allowed" | "blocked" | "other";
}

export const setLight = StateEffect.define<Light | null>();

const litLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const set = change.effects.find((effect) => effect.is(setLight));
    if (!set) return marks.map(change.changes);
    if (!set.value || set.value.line > change.newDoc.lines) return Decoration.none;
    const mark = Decoration.line({ class: `lit ${set.value.kind}` });
    return Decoration.set(mark.range(change.newDoc.line(set.value.line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const colours = [coloured, invisible, litLine, EditorView.darkTheme.of(true)];
