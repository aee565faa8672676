// What a student does in the site.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { binary, dir, newWindow, sourcePath, until, write } from "../page/support.js";
import { onDisk, serveSite, site } from "./support.js";

const seven = "li $a0, 7\nli $v0, 1\nsyscall\n";

const type = (tab, text) => tab.retype(text).then(tab.settle);

async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path());
}

/** Something that loads the page again. */
async function leadsOn({ page, settle }, action) {
  await Promise.all([page.waitForEvent("load"), action()]);
  await settle();
}

async function pick(tab, label, paths) {
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.page.click(`role=button[name='${label}']`);
  await leadsOn(tab, async () => (await chooser).setFiles(paths));
}

test("work on a page from a disk outlasts a crash, and can be downloaded", async (t) => {
  const context = await newWindow();
  const first = await site(t, onDisk, { context });
  await leadsOn(first, () => first.page.click("text=An empty file"));
  await type(first, seven);
  const session = await context.newCDPSession(first.page);
  session.send("Page.crash").catch(() => {});
  await first.page.waitForEvent("crash");

  const { page, press, click, shows } = await site(t, onDisk, { context });
  await press("r");
  await shows("#console", "7");
  await click("#show-files");
  const files = unzipSync(await downloaded(page, "text=Download all"));
  assert.equal(Buffer.from(files["main.asm"]).toString(), seven);
});

test("a link carries the program and the machine, and nothing reaches the server", async (t) => {
  const { url, asked } = await serveSite(t);
  const teacher = await site(t, `${url}?open=example-load-fanout`);
  await teacher.click("role=tab[name='Machine']");
  await teacher.page.selectOption("[name=forwarding]", "on");
  await teacher.shows("#comparison", "11 → 10 cycles");
  await teacher.click("#show-files");
  await teacher.click("text=Copy link");
  const link = await teacher.page.inputValue("#link");

  const student = await site(t, link);
  await student.press("r");
  assert.equal(await student.cycle(), 10);
  assert.match(String(await downloaded(student.page, "#vcd")), /\$enddefinitions/);
  assert.match(String(await downloaded(student.page, "#download-chart")), /^<svg[^]*MEM/);
  write("report.html", await downloaded(student.page, "#download-report"));
  await student.page.goto(`${link.slice(0, -20)}`);
  await student.shows("#banner", "This link is damaged");
  for (const request of asked)
    assert.match(request, /^GET \/course\/(index.html|offline.js|\?open=[\w-]+&?)?$/);
  await student.page.goto(`file://${join(dir, "report.html")}`);
  await student.shows("#totals", "10 cycles");
});

test("it opens again when the server has gone", async (t) => {
  const { url, stop } = await serveSite(t);
  const { page, reload, press, shows } = await site(t, `${url}?open=game-hanoi`);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  stop();
  await reload();
  await press("r");
  await page.keyboard.type("3\n");
  await shows("#console", "move disk 3");
});

test("a folder opens, and its program's files are read and kept", async (t) => {
  const latin = Buffer.from('# caf\xe9\r\n.include "lib/copy.asm"\r\n', "latin1");
  write("hw/main.asm", latin);
  write("hw/in.txt", "abc");
  const open = (name, flags) => `la $a0, ${name}\nli $a1, ${flags}\nli $v0, 13\nsyscall\n`;
  const move = (call) => `move $a0, $v0\nmove $a1, $gp\nli $a2, 3\nli $v0, ${call}\nsyscall\n`;
  const names = '.data\ni: .asciiz "in.txt"\no: .asciiz "out.txt"\n.text\n';
  write("hw/lib/copy.asm", names + open("i", 0) + move(14) + open("o", 1) + move(15));
  const tab = await site(t, onDisk);
  await pick(tab, "A folder…", join(dir, "hw"));
  await tab.press("r");
  await tab.click("#show-files");
  await tab.shows("#files td", "out.txt");
  await tab.reload();
  await tab.click("#show-files");
  assert.equal(String(await downloaded(tab.page, "role=button[name='Download out.txt']")), "abc");
  assert.deepEqual(await downloaded(tab.page, "role=button[name='Download main.asm']"), latin);
});

test("two tabs on one project lose nothing", async (t) => {
  const context = await newWindow();
  const url = `${onDisk}?open=lab-hanoi`;
  const [a, b] = [await site(t, url, { context }), await site(t, url, { context })];
  await type(a, "# from a\n");
  await until(async () => {
    await b.page.evaluate(() => globalThis.dispatchEvent(new Event("focus")));
    await b.press("Control+Enter");
    return (await b.page.textContent("#source")).includes("from a");
  });
  await b.press("e");
  await Promise.all([type(a, "# one\n"), type(b, "# two\n")]);
  await a.click("#show-files");
  await b.click("#show-files");
  await a.reload();
  await a.click("#show-files");
  const files = unzipSync(await downloaded(a.page, "text=Download all"));
  const all = Object.values(files).map((bytes) => Buffer.from(bytes).toString());
  // One may have seen the other's text first, and typed over it.
  assert.ok(all.some((text) => /# (one|two)/.test(text)));
  assert.doesNotMatch(String(Buffer.from(files["starter.asm"])), /from a/);
});

test("it says when the browser will not keep the work", async (t) => {
  const context = await newWindow();
  await context.addInitScript(() => {
    globalThis.IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  write("seven.asm", seven);
  const tab = await site(t, onDisk, { context });
  await tab.shows("#banner", "will not keep your work");
  await pick(tab, "Files…", join(dir, "seven.asm"));
  await tab.press("e");
  await type(tab, seven.replace("7", "8"));
  await tab.press("Control+s");
  await tab.shows("#status", "Not saved");
  await tab.click("#show-files");
  const text = await downloaded(tab.page, "role=button[name='Download seven.asm']");
  assert.equal(String(text), seven.replace("7", "8"));
});

test("a lab's tests give what mipsoc grade does", async (t) => {
  const lab = sourcePath("programs/labs/data-hazards");
  const tab = await site(t, `${onDisk}?open=lab-data-hazards`);
  const marks = async () => {
    await tab.page.click("#show-tests");
    await tab.shows("#test-results", " of 10");
    const text = await tab.page.textContent("#test-results");
    await tab.page.click("#tests >> text=Close");
    return text;
  };
  const native = execFileSync(binary, ["grade", "grade.ini", "starter.asm"], { cwd: lab });
  assert.equal(await marks(), String(native));
  await type(tab, readFileSync(join(lab, "solution.asm"), "utf8"));
  assert.match(await marks(), /: 10 of 10/);
});

test("a game draws, sounds and takes keys", async (t) => {
  const context = await newWindow();
  await context.addInitScript(() => {
    globalThis.AudioBufferSourceNode.prototype.start = function () {
      globalThis.heard ||= this.buffer.getChannelData(0).some((sample) => sample > 0.01);
    };
  });
  const { page } = await site(t, `${onDisk}?open=game-invaders`, { context });
  await page.click("#run");
  const colours = () =>
    page.locator("#screen").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  await until(async () => (await colours()) > 500);
  await until(async () => {
    await page.keyboard.press("Space");
    return page.evaluate(() => globalThis.heard);
  });
});

test("an endless loop can be paused, and takes a bounded memory", async (t) => {
  write(
    "loop.asm",
    "lui $t1, 0x1000\nx: addiu $a0, $a0, 4100\nand $t0, $a0, 0x3ffffc\naddu $t0, $t0, $t1\nsw $a0, ($t0)\nli $v0, 1\nsyscall\nj x\n",
  );
  const tab = await site(t, onDisk);
  await pick(tab, "Files…", join(dir, "loop.asm"));
  await tab.page.click("#run");
  await tab.shows("#totals", /\d{2},\d{3},\d{3} cycles/);
  await tab.click("#run");
  await tab.shows("#status", "Paused");
  const bytes = await tab.page.evaluate(
    async () => (await globalThis.mipsoc.engine.ask("command", '{"name": "view"}')).memory,
  );
  assert.ok(bytes > 1e6 && bytes < 300e6, `${bytes} bytes`);
});
