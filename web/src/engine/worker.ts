// Runs the Python package. It is handed its files, and makes no request of its own.
import { decompress } from "fzstd";
import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Question, Start } from "./protocol";

type Answer = (question: string, data?: Uint8Array) => string;

async function start({ wasm, python }: Start): Promise<Answer> {
  const zip = decompress(new Uint8Array(await python.arrayBuffer())) as Uint8Array<ArrayBuffer>;
  // Pyodide has no other way to take these two than to fetch them.
  self.fetch = (url) =>
    Promise.resolve(
      (url as URL).pathname.endsWith(".wasm")
        ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
        : new Response(zip),
    );
  const pyodide = await loadPyodide({
    indexURL: `${location.origin}/`,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
  });
  return pyodide.runPython(`
from robotslint._web.session import Session

session = Session()
lambda question, data=None: session.answer(question, data.to_bytes() if data else b"")
`) as Answer;
}

let started: Promise<Answer>;

self.onmessage = ({ data: message }: MessageEvent<Start | Question>) => {
  if ("wasm" in message) {
    started = start(message);
    return;
  }
  void started
    .then((answer) => answer(message.json, message.data))
    .catch((error: unknown) => JSON.stringify({ crash: String(error) }))
    .then((reply) => self.postMessage(reply));
};
