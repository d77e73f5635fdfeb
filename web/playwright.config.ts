import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = process.env.PATH?.split(delimiter) ?? [];
const chromium = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "benchmark", testMatch: "benchmark.ts" },
  ],
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Only a bound on waiting: speed is for the benchmark to judge.
  timeout: 600_000,
  expect: { timeout: 90_000 },
  use: {
    actionTimeout: 90_000,
    locale: "en-GB",
    viewport: { width: 1280, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      // Without one on the PATH, Playwright uses the browser that it has installed.
      executablePath: chromium,
      args: ["--disable-quic"],
    },
  },
});
