// What the page's tests share: a scratch folder, mipsoc, and Debian's Chromium without a window.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Server } from "./server.js";

/** @type {(path: string) => string} */
export const sourcePath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const binary = process.env.MIPSOC ?? sourcePath("build/mipsoc");
export const dir = mkdtempSync(join(tmpdir(), "mipsoc-page-"));

/** @type {(name: string, text: string | Uint8Array) => void} */
export function write(name, text) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), text);
}

/** @type {(name: string, encoding?: string) => string} */
export const read = (name, encoding = "utf8") => readFileSync(join(dir, name), encoding);

/** The figures of `mipsoc run`. @type {(words: string[], input?: string) => any} */
export function figuresOf(words, input = "") {
  const command = ["run", ...words, "--quiet", "--stats", "-"];
  let output;
  try {
    output = execFileSync(binary, command, { cwd: dir, input, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    if (error.status !== 124 && error.status !== 70) throw error;
    output = error.stdout;
  }
  return JSON.parse(output.slice(output.lastIndexOf('{\n  "cycles"')));
}

/** @type {(test: import("node:test").TestContext, ...words: string[]) => Promise<Server>} */
export async function serve(test, ...words) {
  const server = await Server.start(binary, words, dir);
  test.after(() => server.stop());
  return server;
}

/** Only a test that fails waits this long, in milliseconds, however slow the host. */
const patience = Number(process.env.PATIENCE ?? 180_000);

/** The page's policy forbids the eval that Playwright's waitForFunction needs. */
export async function until(holds) {
  for (const start = Date.now(); !(await holds()); await sleep(20))
    if (Date.now() - start > patience) throw new Error(`it never held: ${holds}`);
}

/** @type {import("playwright-core").Browser | undefined} */
let browser;
after(async () => {
  await browser?.close();
  rmSync(dir, { recursive: true });
});

/** A laptop's window, with storage of its own. */
export async function newWindow() {
  browser ??= await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const context = await browser.newContext({ viewport: { width: 1366, height: 700 } });
  return context;
}

/**
 * An error in a script, or a request to anywhere else, fails the test.
 * With SCREENSHOTS set to a folder, each test leaves a picture there.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 */
export async function open(test, url, { context } = {}) {
  const page = await (context ?? (await newWindow())).newPage();
  page.setDefaultTimeout(patience);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (![new URL(url).host, ""].includes(new URL(request.url()).host)) faults.push(request.url());
  });
  test.after(async () => {
    const name = `${test.name.replaceAll(/\W+/g, "-")}.png`;
    if (process.env.SCREENSHOTS && !page.isClosed())
      await page.screenshot({ path: join(process.env.SCREENSHOTS, name) }).catch(() => {});
    await page.close();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  await page.goto(url);
  return page;
}

/** What a click downloads. @type {(page: import("playwright-core").Page, selector: string) => Promise<Buffer>} */
export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path());
}

/** A window that notes in `globalThis.heard` the loudest sample that it has played. */
export async function listeningWindow() {
  const context = await newWindow();
  await context.addInitScript(() => {
    globalThis.heard = 0;
    globalThis.AudioBufferSourceNode.prototype.start = function () {
      globalThis.heard = Math.max(globalThis.heard, ...this.buffer.getChannelData(0));
    };
  });
  return context;
}

/** A tab of the workbench, with actions that wait until it has drawn their result. */
export async function openTab(test, server, options) {
  const page = await open(test, server.url, options);
  page.on("dialog", (dialog) => dialog.accept(options?.reply?.()));
  const settle = () => page.waitForSelector(options?.settled ?? "body[aria-busy=false]");
  await settle();
  return {
    server,
    page,
    settle,
    click: (selector) => page.click(selector).then(settle),
    press: (key) => page.keyboard.press(key).then(settle),
    reload: () => page.reload().then(settle),
    shows: (selector, hasText) => page.locator(selector, { hasText }).waitFor(),
    edited: () => page.locator(".CodeMirror").evaluate((view) => view.CodeMirror.getValue()),
    retype: async (text) => {
      await page.press("#editor-text textarea", "Control+a");
      await page.keyboard.insertText(text);
    },
    cycle: async () => Number(await page.inputValue("#cycle")),
  };
}

export const workbench = async (test, ...words) => openTab(test, await serve(test, ...words));
