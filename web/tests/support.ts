import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type english from "../generated/texts/en.json";

const WEB = join(import.meta.dirname, "..");
export const DIST = join(WEB, "dist");
export const DATA = process.env.ROBOTSLINT_TEST_DATA ?? join(WEB, "../../shared/data");

const SUB_PATH = "/tools/robots/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Site {
  url: string;
  /** The method and URL of each request that reached the host. */
  requests: string[];
  /** Runs before each answer. It may delay it, or throw to make it fail. */
  before: (file: string) => unknown;
  close: () => void;
}

/** A plain static host with no special headers, which has the page under a sub-path. */
async function serve(): Promise<Site> {
  const server = createServer((request, response) => {
    site.requests.push(`${request.method ?? ""} ${request.url ?? ""}`);
    const path = new URL(request.url ?? "", site.url).pathname;
    const file = path.slice(SUB_PATH.length) || "index.html";
    void (async () => {
      if (!path.startsWith(SUB_PATH)) throw new Error("This is outside the page's folder.");
      await site.before(file);
      const content = await readFile(join(DIST, file));
      response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream");
      response.end(content);
    })().catch(() => response.writeHead(404).end());
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    requests: [],
    before: () => undefined,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}

export function builtFiles(): string[] {
  const entries = readdirSync(DIST, { recursive: true, encoding: "utf8" });
  return entries.filter(extname).map((name) => name.replaceAll("\\", "/"));
}

export function gzippedBytes(files: string[]): number {
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file))).length, 0);
}

/** In every test, the page may only get its own files, and may throw nothing. */
export const test = base.extend<{ site: Site }>({
  site: async ({ context }, use) => {
    const site = await serve();
    const problems: string[] = [];
    context.on("weberror", (error) => problems.push(error.error().message));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site.url) && !url.startsWith("blob:")) problems.push(url);
    });
    await use(site);
    site.close();
    const known = ["", ...builtFiles()].map((file) => `GET ${SUB_PATH}${file}`);
    const asked = site.requests.map((request) => request.replace(/\?lang=\w+$/, ""));
    expect([...problems, ...asked.filter((request) => !known.includes(request))]).toEqual([]);
  },
});

export const isEngineFile = (file: string) => /worker-|\.wasm$|\.zst$/.test(file);

/** Keeps the engine from loading until the result is called. */
export function holdEngine(site: Site): () => void {
  let release: () => void = () => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  site.before = (file) => isEngineFile(file) && released;
  return release;
}

export function textsIn(language: string): typeof english {
  const json = readFileSync(join(WEB, `generated/texts/${language}.json`), "utf8");
  return JSON.parse(json) as typeof english;
}

export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });

/** Waits until the engine has loaded, and every answer on the page is up to date. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => document.querySelector(".counts") && !document.querySelector("[aria-busy=true]"),
  );
}

export async function expectText(page: Page, text: string): Promise<void> {
  await expect
    .poll(async () => (await page.locator(".cm-line").allTextContents()).join("\n"))
    .toBe(text);
}

export async function openFile(page: Page, content: string | Buffer, name = "robots.txt") {
  await page.locator("#tab-check").click();
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.locator(".notice")).toContainText(name);
}

export async function drop(page: Page, name: string, content: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.content], file.name));
      return transfer;
    },
    { name, content },
  );
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export async function download(page: Page, from: Locator): Promise<[string, Buffer]> {
  const [file] = await Promise.all([page.waitForEvent("download"), from.click()]);
  return [file.suggestedFilename(), await readFile(await file.path())];
}

/** The command line, which must be on the PATH. */
export function robotslint(cwd: string, ...args: string[]) {
  const result = spawnSync("robotslint", args, { cwd, encoding: "utf8", maxBuffer: 1e9 });
  if (result.error) throw result.error;
  return result;
}
