// Keeps the form and the text in step. The engine does the reading and the writing.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { follow } from "../engine/follow";
import type { Field, Finding, Form } from "../engine/protocol";
import { formOf, formState, job, text } from "../work";
import { replaceText } from "./editor";
import { checked } from "./findings";

/** The text was changed by other means, so the form must be read again before it is used. */
export const isBehind = computed(() => formState.value.text !== text.value);
/** The form has changes that the text does not show yet. */
export const isAhead = computed(() => formState.value.isAhead && !isBehind.value);

export const reading = follow("read_form", () =>
  isBehind.value && job.value === "write" ? { text: text.value } : null,
);
effect(() => {
  const { asked, result } = reading.answer.value ?? {};
  if (result && asked?.text === text.peek()) formState.value = formOf({ ...asked, ...result });
});

const base = computed(() => formState.value.base);
const form = computed(() => formState.value.form);
// Until then there is nothing to write. A stored problem must be put into the current language.
const wasEdited = signal(
  formState.value.isAhead || Object.keys(formState.value.notes.problems).length > 0,
);
export const writing = follow("write_form", () =>
  wasEdited.value && !isBehind.value ? { base: base.value, form: form.value } : null,
);
effect(() => {
  const { asked, result } = writing.answer.value ?? {};
  untracked(() => {
    if (!result || isBehind.value || asked?.base !== base.value) return;
    batch(() => {
      formState.value = { ...formState.value, ...result, isAhead: asked.form !== form.value };
      replaceText(result.text, "typed");
    });
  });
});

export function editForm(edit: (form: Form) => void): void {
  if (isBehind.value) return;
  const edited = structuredClone(form.value);
  edit(edited);
  batch(() => {
    formState.value = { ...formState.value, form: edited, isAhead: true };
    wasEdited.value = true;
  });
}

export const fieldsOf = ({ groups, sitemaps }: Form) => [
  ...groups.flatMap((group) => [...group.agents, ...group.rules]),
  ...sitemaps,
];

// The engine takes a negative id for a field that the text does not have yet.
let lastId = Math.min(0, ...fieldsOf(form.value).map((field) => field.id));
export const newField = (key: string, value = ""): Field => ({ id: (lastId -= 1), key, value });

/** Resolves when the text shows all that was typed in the form. */
export function whenWritten(): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (isAhead.value) return;
      resolve();
      queueMicrotask(() => stop());
    });
  });
}

/** The findings by the id of the field that holds them. Those of no field are under 0. */
export const findingsByField = signal(new Map<number, Finding[]>());
effect(() => {
  const { asked, result } = checked.answer.value ?? {};
  if (asked?.text !== formState.value.text) return;
  const lines = Object.entries(formState.value.notes.lines);
  const fieldAt = new Map(lines.map(([id, line]) => [line, Number(id)]));
  findingsByField.value = Map.groupBy(result?.findings ?? [], (f) => fieldAt.get(f.start[0]) ?? 0);
});
