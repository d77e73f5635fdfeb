import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import {
  button,
  clipboard,
  download,
  drop,
  expectText,
  holdEngine,
  openFile,
  paste,
  settled,
  test,
  textsIn,
} from "./support";

const { page: t } = textsIn("en");
const START = "User-agent: *\nDisallow: /admin\n";
const FILE = "User-agent: *\nDisallow: /पान/\n";
const PAST_THE_LIMIT = Buffer.alloc(10 * 1024 * 1024 + 1, "#");

test("no byte is lost, and no text becomes markup", async ({ page, site }) => {
  const saved = async () => (await download(page, button(page, t.download)))[1].toString("latin1");
  const bytes =
    "\xef\xbb\xbf# caf\xe9\r\nUser-agent: *\rdisallow:/a/ # why\nHost: x\r\nDisallow: /z/";
  await page.goto(site.url);
  await openFile(page, Buffer.from(bytes, "latin1"));
  expect(await saved()).toBe(bytes);

  await test.step("in the form", async () => {
    await page.locator("#tab-write").click();
    await expect(page.getByText(t.otherLines)).toBeVisible();
    await settled(page);
    await page.getByLabel("Path of rule 2").fill("/y/");
    expect(await saved()).toBe(bytes.replace("/z/", "/y/"));
  });

  await test.step("in the editor, which the form follows", async () => {
    await page.locator(".cm-line").last().click();
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await page.keyboard.type("Allow: /y/1");
    await expect(page.getByLabel("Path of rule 3")).toHaveValue("/y/1");
    expect(await saved()).toBe(bytes.replace("/z/", "/y/\r\nAllow: /y/1"));
  });

  await test.step("by undoing a dropped file", async () => {
    const before = await saved();
    await drop(page, "robots.txt", FILE);
    await expectText(page, FILE);
    await button(page.locator(".notice"), t.undo).click();
    expect(await saved()).toBe(before);
    await page.locator("#tab-compare").click();
    await expect(page.getByLabel(t.earlierText)).toHaveValue(/\/z\/$/);
  });

  await test.step("markup", async () => {
    const markup = "<u>marked</u>";
    await openFile(page, `User-agent: *\nDisallow: ${markup}\nDisallow: /${markup}\n`, "<u>.txt");
    await page.locator("#tab-test").click();
    await page.getByLabel(t.urls).fill(`/${markup}`);
    for (const job of ["write", "check", "test", "compare", "repository"]) {
      await page.locator(`#tab-${job}`).click();
      await settled(page);
      if (job !== "write")
        await expect(page.locator("#job")).toContainText(job === "compare" ? t.sameText : markup);
      await expect(page.locator("u")).toHaveCount(0);
    }
  });

  await test.step("a list with two columns of URLs", async () => {
    await drop(page, "moves.csv", "From,To\n/old,/new\n");
    await expect(page.getByRole("alert")).toContainText('"From" and "To"');
    await page.getByLabel(t.urlColumn).fill("To");
    await expect(page.locator(".verdict .url").last()).toHaveText("/new");
  });
});

test.describe("before the engine has loaded", () => {
  test.beforeEach(async ({ page, site }) => {
    holdEngine(site);
    await page.goto(site.url);
  });

  test("work survives a reload, until the user starts afresh", async ({ page }) => {
    await page.locator(".cm-content").click();
    await paste(page, FILE);
    await page.locator("#tab-test").click();
    await page.getByLabel(t.urls).fill("/kept");
    await button(page, t.reset).click();
    await button(page, t.cancel).click();
    await page.reload();
    await expectText(page, FILE);
    await expect(page.getByLabel(t.urls)).toHaveValue("/kept");

    await button(page, t.reset).click();
    await Promise.all([
      page.waitForEvent("load"),
      button(page.getByRole("dialog"), t.reset).click(),
    ]);
    await expectText(page, START);
  });

  test("a share link holds the text, and asks before it replaces work", async ({
    page,
    browser,
    site,
  }) => {
    await openFile(page, FILE);
    await button(page, t.share).click();
    await expect(page.getByText(t.shared)).toBeVisible();
    const link = await clipboard(page);
    expect(link.split("#")[0]).toBe(site.url);

    const other = await browser.newPage();
    await other.goto(link);
    await expectText(other, FILE);
    await other.close();

    await openFile(page, "# Mine\n", "mine.txt");
    await page.goto(link);
    await expectText(page, "# Mine\n");
    await button(page, t.openSharedYes).click();
    await expectText(page, FILE);
    await page.goto(link.slice(0, -5));
    await expect(page.getByText(t.brokenLink)).toBeVisible();
  });

  test("a file or a link past the limit is refused", async ({ page, site }) => {
    await page.locator("#tab-check").click();
    const file = { name: "robots.txt", mimeType: "text/plain", buffer: PAST_THE_LIMIT };
    await page.locator("input[type=file]").setInputFiles(file);
    await expect(page.locator(".notice")).toContainText("limit of 10 MiB");
    await button(page, t.close).click();
    await page.goto(`${site.url}#file=${deflateSync(PAST_THE_LIMIT).toString("base64url")}`);
    await expect(page.locator(".notice")).toContainText("limit of 10 MiB");
    await expectText(page, START);
  });
});
