// The page's texts. They are written in robotslint/_web/texts.py, and the build translates them.
import { batch, signal } from "@preact/signals";
import start from "../generated/start.json";
import english from "../generated/texts/en.json";

export type TextKey = keyof typeof english.page;

const others = import.meta.glob<typeof english>(["../generated/texts/*.json", "!**/en.json"], {
  import: "default",
});

export const language = signal("en");
export const texts = signal(english);

export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  return texts.value.page[key].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

/** Catalogues are named like pt_BR, and browsers say pt-BR. */
export const tagOf = (code: string) => code.replace("_", "-");

/** The first of the wanted languages that we have, with or without its region. */
export function bestLanguage(wanted: readonly (string | null | undefined)[]): string {
  const tags = wanted.flatMap((tag) => (tag ? [tagOf(tag), tag.replace(/[-_].*/, "")] : []));
  const find = (tag: string) =>
    start.languages.find((code) => tagOf(code).toLowerCase() === tag.toLowerCase());
  return tags.map(find).find(Boolean) ?? "en";
}

export async function switchLanguage(code: string): Promise<void> {
  const loaded = (await others[`../generated/texts/${code}.json`]?.()) ?? english;
  batch(() => {
    texts.value = loaded;
    language.value = code;
  });
  document.documentElement.lang = tagOf(code);
  document.title = t("title");
}
