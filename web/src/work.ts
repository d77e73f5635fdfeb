// What the user has made. It is kept in the browser's own database, and nowhere else.
import { effect, signal, type Signal } from "@preact/signals";
import { clear, createStore, entries, set } from "idb-keyval";
import start from "../generated/start.json";
import type { Columns, Form, FormNotes } from "./engine/protocol";

export type Job = "write" | "check" | "test" | "compare" | "repository";

export interface FormState {
  /** The text that the form was read from. */
  base: string;
  form: Form;
  /** The text that the form last gave, and the notes on it. */
  text: string;
  notes: FormNotes;
  /** Whether the form has changed since it gave that text. */
  isAhead: boolean;
}

export const cannotSave = signal(false);

const store = createStore(`robotslint ${new URL(".", location.href).pathname}`, "work");
let isErased = false;
const stored = new Map<IDBValidKey, unknown>(await attempt(() => entries(store)));

async function attempt<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    cannotSave.value = true;
    return undefined;
  }
}

function kept<T>(key: string, initial: T): Signal<T> {
  const value = signal(stored.has(key) ? (stored.get(key) as T) : initial);
  // Only changes are written, so a tab that is merely opened overwrites no other tab's work.
  let last = value.peek();
  effect(() => {
    if (value.value === last || isErased) return;
    last = value.value;
    void attempt(() => set(key, last, store));
  });
  return value;
}

export function formOf(file: { text: string; form: Form; notes: FormNotes }): FormState {
  return { base: file.text, form: file.form, text: file.text, notes: file.notes, isAhead: false };
}

/** The file, with its own line ends. Only file/editor.ts writes this. */
export const text = kept("text", start.file.text);
export const firstOpened = kept("firstOpened", start.file.text);
export const formState = kept("form", formOf(start.file));
export const job = kept<Job>("job", "write");
export const urls = kept("urls", "");
export const agent = kept("agent", start.defaultAgent);
export const urlList = kept<({ name: string; data: Uint8Array } & Columns) | null>("list", null);
export const comparesWithOther = kept("comparesWithOther", false);
export const otherVersion = kept("otherVersion", "");
export const chosenLanguage = kept<string | null>("language", null);

export const isUntouched = () => text.value === start.file.text && !formState.value.isAhead;

export async function startAfresh(): Promise<void> {
  isErased = true;
  await attempt(() => clear(store));
  await attempt(() => set("language", chosenLanguage.value, store));
  location.reload();
}
