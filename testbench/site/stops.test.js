// Breakpoints and watches outlast the page, and never come back on the wrong line.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { dir, newWindow, write } from "../page/support.js";
import { onDisk, site } from "./support.js";

const block = "li $v0, 1\nsyscall\n";
const program = `${block}${block}li $s0, 7\n`;

const breakpoints = ({ page }) =>
  page.$$eval(".breakpoint", (all) => all.map((line) => Number(line.dataset.line)));

async function stoppedAtLine4(t, context) {
  write("stops.asm", program);
  const tab = await site(t, onDisk, { context });
  await tab.pick("Files or a zip…", join(dir, "stops.asm"));
  await tab.click("[data-line='4'] .number");
  return tab;
}

test("they outlast a reload and new settings, until they are cleared", async (t) => {
  const tab = await stoppedAtLine4(t);
  await tab.click("[data-register='16']");
  await tab.reload();
  await tab.click("#show-files");
  await tab.page.fill("#settings", "forwarding = off\n");
  await tab.push("Apply");
  await tab.press("Escape");
  await tab.click("#run");
  await tab.shows("#status", "Breakpoint: line 4");
  await tab.click("#run");
  await tab.shows("#status", "$s0 changed from 0 to 7");
  await tab.click("[data-line='4'] .number");
  await tab.reload();
  assert.deepEqual(await breakpoints(tab), []);
});

test("a breakpoint follows edits across a reload, even one that does not assemble", async (t) => {
  const tab = await stoppedAtLine4(t);
  await tab.click("#edit");
  await tab.page.keyboard.insertText("oops\n\n");
  await tab.settle();
  await tab.reload();
  await tab.shows("#diagnostics", "stops.asm:1: error");
  await tab.page.keyboard.insertText("#");
  await tab.press("Control+Enter");
  assert.deepEqual(await breakpoints(tab), [6]);
});

test("a breakpoint goes if its file is replaced", async (t) => {
  const tab = await stoppedAtLine4(t);
  write("stops.asm", "nop\n".repeat(5));
  await tab.click("#show-files");
  await tab.choose("Add files…", join(dir, "stops.asm"));
  await tab.shows("#source", "nop");
  assert.deepEqual(await breakpoints(tab), []);
});

test("with no room for them, they last as long as the page", async (t) => {
  const context = await newWindow();
  await context.addInitScript(() => {
    globalThis.Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const tab = await stoppedAtLine4(t, context);
  await tab.click("#theme");
  await tab.click("#show-files");
  await tab.push("Apply");
  assert.deepEqual(await breakpoints(tab), [4]);
  await tab.reload();
  await tab.shows("#source", "li $s0, 7");
});
