// Loads the worker, and passes questions to it.
import { signal } from "@preact/signals";
import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import pythonUrl from "../../generated/python.zip.zst?url";
import { t } from "../language";
import type { Arguments, Methods, Question, Result, Start } from "./protocol";
import workerUrl from "./worker?worker&url";

export const status = signal<"loading" | "starting" | "ready" | "failed">("loading");
/** How much has been downloaded, from 0 to 1. */
export const progress = signal(0);

/** There is no answer. The message says why, in the user's language. */
export class Refusal extends Error {}

const STALLED_MS = 45_000;
const waiting: ((reply: string) => void)[] = [];
let becomeReady: (worker: Worker) => void;
const ready = new Promise<Worker>((resolve) => (becomeReady = resolve));

async function download(url: string, onBytes?: (count: number) => void): Promise<Blob> {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALLED_MS);
  let timer = watch();
  const response = await fetch(url, { signal: stall.signal });
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}.`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = watch();
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

export async function load(): Promise<void> {
  status.value = "loading";
  progress.value = 0;
  let worker: Worker | undefined;
  try {
    const count = (bytes: number) => (progress.value += bytes / ENGINE_BYTES);
    const [script, wasm, python] = await Promise.all([
      download(workerUrl),
      download(wasmUrl, count),
      download(pythonUrl, count),
    ]);
    status.value = "starting";
    // Pyodide only logs a runtime that this browser cannot compile, and then waits for ever.
    if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Error("WebAssembly is too old.");
    const blob = new Blob([script], { type: "text/javascript" });
    const started = (worker = new Worker(URL.createObjectURL(blob), { type: "module" }));
    started.onmessage = ({ data }: MessageEvent<string>) => waiting.shift()?.(data);
    started.postMessage({ wasm, python } satisfies Start);
    await new Promise((resolve, reject) => {
      started.onerror = reject;
      send(started, "language", { code: "en" }).then(resolve, reject);
    });
    status.value = "ready";
    becomeReady(started);
  } catch (error) {
    console.error(error);
    worker?.terminate();
    waiting.length = 0;
    status.value = "failed";
  }
}

async function send<M extends keyof Methods>(
  worker: Worker,
  method: M,
  args: Arguments<M>,
  data?: Uint8Array,
): Promise<Result<M>> {
  worker.postMessage({ json: JSON.stringify({ method, args }), data } satisfies Question);
  const json = await new Promise<string>((resolve) => waiting.push(resolve));
  const reply = JSON.parse(json) as { result: Result<M>; refusal?: string; crash?: string };
  if (reply.crash) console.error(reply.crash);
  if (reply.crash ?? reply.refusal) throw new Refusal(reply.refusal ?? t("crashed"));
  return reply.result;
}

/** Waits for the engine if it is still loading. Questions are answered in order. */
export async function ask<M extends keyof Methods>(
  method: M,
  args: Arguments<M>,
  data?: Uint8Array,
): Promise<Result<M>> {
  return send(await ready, method, args, data);
}
