// Files and links into and out of the page.
import { ask } from "../engine/client";
import { t } from "../language";
import { copy, question, tell, tellFailure } from "../notices";
import start from "../../generated/start.json";
import { comparesWithOther, isUntouched, job, otherVersion, text, urlList } from "../work";
import { isTooLarge, openText } from "./editor";
import { whenWritten } from "./form";

// Chromium refuses a URL of more than 2 MiB.
const MOST_LINK_CHARACTERS = 1_000_000;

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(t("unreadable", { file: file.name }));
  }
}

/** Only the engine can keep bytes that are not UTF-8. Other files need not wait for it. */
async function decode(data: Uint8Array, name: string): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(data);
  } catch {
    return ask("decode", { name }, data);
  }
}

const fromBase64 = (text: string) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

async function encode(text: string): Promise<Blob> {
  const data = text.isWellFormed() ? text : fromBase64(await ask("encode", { text }));
  return new Blob([data], { type: "text/plain" });
}

/** Undefined if the file cannot be read, which the user is told. */
async function readText(file: File): Promise<string | undefined> {
  if (isTooLarge(file.size)) return undefined;
  try {
    return await decode(await bytesOf(file), file.name);
  } catch (error) {
    tellFailure(error);
    return undefined;
  }
}

export async function openFile(file: File): Promise<void> {
  const opened = await readText(file);
  if (opened === undefined) return;
  const canUndo = opened !== text.value;
  openText(opened);
  if (job.value === "write") job.value = "check";
  tell(t("opened", { file: file.name }), { canUndo });
}

export async function openOther(file: File): Promise<void> {
  otherVersion.value = (await readText(file)) ?? otherVersion.value;
}

export async function openList(file: File): Promise<void> {
  try {
    if (file.size > start.mostListBytes) throw new Error(t("listTooLarge"));
    urlList.value = {
      name: file.name,
      data: await bytesOf(file),
      url_column: "",
      weight_column: "",
    };
    job.value = "test";
  } catch (error) {
    tellFailure(error);
  }
}

export function openDropped(file: File): Promise<void> {
  const isList = /\.(csv|tsv|zip|xml|gz|xlsx?)$/i.test(file.name);
  const isForTest = job.value === "test" && !/robots/i.test(file.name);
  if (isList || isForTest) return openList(file);
  return job.value === "compare" && comparesWithOther.value ? openOther(file) : openFile(file);
}

export async function download(name: string, content: string): Promise<void> {
  // Told that it is text, a browser would add ".txt" to robots.expect.
  const href = URL.createObjectURL(
    new Blob([await encode(content)], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadFile(): Promise<void> {
  await whenWritten();
  await download("robots.txt", text.value);
}

export async function copyFile(): Promise<void> {
  await whenWritten();
  await copy(text.value);
}

export async function copyShareLink(): Promise<void> {
  await whenWritten();
  const packed = (await encode(text.value)).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > MOST_LINK_CHARACTERS) tell(t("tooLongToShare"), { isProblem: true });
  else await copy(`${location.origin}${location.pathname}#file=${code}`, "shared");
}

/** Stops just past the limit, since a short link can unpack to any size. */
async function unpack(code: string): Promise<Uint8Array> {
  const packed = new Blob([fromBase64(code.replaceAll("-", "+").replaceAll("_", "/"))]);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      output.enqueue(chunk);
      if ((size += chunk.length) > start.mostBytes) output.terminate();
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
}

export async function openShareLink(): Promise<void> {
  const code = /^#file=(.*)/.exec(location.hash)?.[1];
  if (code === undefined) return;
  // A reload must not put the shared text back over later edits.
  history.replaceState(null, "", location.pathname + location.search);
  const data = await unpack(code).catch(() => tell(t("brokenLink"), { isProblem: true }));
  if (!data || isTooLarge(data.length)) return;
  const shared = await decode(data, "robots.txt");
  const open = () => {
    openText(shared);
    job.value = "check";
  };
  if (isUntouched() || shared === text.value) open();
  else question.value = { text: "openShared", yes: "openSharedYes", then: open };
}
