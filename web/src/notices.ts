import { signal } from "@preact/signals";
import { t, type TextKey } from "./language";

export interface Notice {
  sentences: string[];
  isProblem?: boolean;
  canUndo?: boolean;
}

export const notice = signal<Notice | null>(null);
/** What the user must agree to before work is lost. */
export const question = signal<{ text: TextKey; yes: TextKey; then: () => void } | null>(null);

export function tell(sentence: string, options: Omit<Notice, "sentences"> = {}): void {
  notice.value = { sentences: [sentence], ...options };
}

export function tellFailure(error: unknown): void {
  tell((error as Error).message, { isProblem: true });
}

export async function copy(text: string, done: TextKey = "copied"): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(t(done));
  } catch {
    tell(t("notCopied"), { isProblem: true });
  }
}
