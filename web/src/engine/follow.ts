import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { language } from "../language";
import { ask, status } from "./client";
import type { Arguments, Methods, Result } from "./protocol";

export interface Answer<M extends keyof Methods> {
  asked: Arguments<M>;
  result?: Result<M>;
  refusal?: string;
}

export interface Following<M extends keyof Methods> {
  /** The latest answer, which stays until the next one arrives. */
  answer: ReadonlySignal<Answer<M> | undefined>;
  isStale: ReadonlySignal<boolean>;
}

// This effect is the first, so the engine changes its language before anything is asked again.
effect(() => void ask("language", { code: language.value }));

/**
 * Keeps an answer up to date with the signals that `question` reads. One question is under way at
 * a time, so fast typing builds no queue. Null asks nothing. `data` goes with the question.
 */
export function follow<M extends keyof Methods>(
  method: M,
  question: () => Arguments<M> | null,
  data?: () => Uint8Array | undefined,
): Following<M> {
  const wanted = computed(() => ({ args: question(), data: data?.(), language: language.value }));
  const answered = signal<typeof wanted.value>();
  const answer = signal<Answer<M>>();
  const isBusy = signal(false);

  effect(() => {
    const now = wanted.value;
    const asked = now.args;
    if (!asked || isBusy.value || answered.value === now || status.value !== "ready") return;
    isBusy.value = true;
    void ask(method, asked, now.data)
      .then(
        (result) => ({ asked, result }),
        (error: unknown) => ({ asked, refusal: (error as Error).message }),
      )
      .then((latest) => {
        batch(() => {
          answer.value = latest;
          answered.value = now;
          isBusy.value = false;
        });
      });
  });
  return { answer, isStale: computed(() => answered.value !== wanted.value) };
}
