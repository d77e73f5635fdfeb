import { signal } from "@preact/signals";

export const isOfflineReady = signal(false);

/** Browsers allow this only over https and on localhost. Elsewhere the page works online only. */
export async function keepForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  isOfflineReady.value = true;
}
