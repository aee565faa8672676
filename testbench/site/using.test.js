// What a student does in the site.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import {
  binary,
  dir,
  downloaded,
  listeningWindow,
  sourcePath,
  until,
  write,
} from "../page/support.js";
import { endlessLoop, engineOf, onDisk, serveSite, site } from "./support.js";

const print = (number) => `li $a0, ${number}\nli $v0, 1\nsyscall\n`;

test("a link carries the program and the machine, and nothing reaches the server", async (t) => {
  const { url, asked } = await serveSite(t);
  const teacher = await site(t, `${url}?open=example-load-fanout`);
  await teacher.click("role=tab[name='Machine']");
  await teacher.page.selectOption("[name=forwarding]", "on");
  await teacher.shows("#comparison", "11 → 10 cycles");
  await teacher.click("#show-files");
  await teacher.push("Copy link");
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

test("a link that the first release made still opens", async (t) => {
  const { press, shows } = await site(
    t,
    `${onDisk}#1.LYtLCoAgEIavIj8tJWoVCJ2kWgwyxYBaNBREePcU2n6PF4kiw0H55gQL3a_Ts8JNoJY0YrFYJVTy_sQhiGnuzpp-TvqopxDm-kY5dPetJCnNyZsZDXXjUFzOHw`,
  );
  await press("r");
  await shows("#console", "7");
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

test("a folder opens, and its program's files are read, written and edited", async (t) => {
  const latin = '# caf\xe9\r\n.include "lib/copy.asm"\r\n';
  write("hw/main.asm", Buffer.from(latin, "latin1"));
  write("hw/in.txt", "abc");
  const open = (name, flags) => `la $a0, ${name}\nli $a1, ${flags}\nli $v0, 13\nsyscall\n`;
  const move = (call) => `move $a0, $v0\nmove $a1, $gp\nli $a2, 3\nli $v0, ${call}\nsyscall\n`;
  const names = '.data\ni: .asciiz "in.txt"\no: .asciiz "out.txt"\n.text\n';
  write("hw/lib/copy.asm", names + open("i", 0) + move(14) + open("o", 1) + move(15));
  const tab = await site(t, onDisk);
  await tab.pick("A folder…", join(dir, "hw"));
  await tab.press("r");
  assert.equal((await tab.files())["out.txt"], "abc");

  await tab.click("#show-files");
  await tab.push("Edit in.txt");
  await tab.type("xyz");
  await tab.press("Control+Enter");
  await tab.click("#run");
  await tab.files();
  await tab.reload();
  const files = await tab.files();
  assert.deepEqual([files["in.txt"], files["out.txt"], files["main.asm"]], ["xyz", "xyz", latin]);
});

test("a source in any encoding runs, and is saved in the same", async (t) => {
  const source = (word) =>
    `# café\r\n.data\r\ns: .asciiz "${word}"\r\n.text\r\nla $a0, s\r\nli $v0, 4\r\nsyscall\r\n`;
  const encodings = {
    mark: (text) => Buffer.from(`\ufeff${text}`),
    wide: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    swapped: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    latin: (text) => Buffer.from(text, "latin1"),
  };
  const tab = await site(t, `${onDisk}?open=game-hanoi`);
  for (const [name, encode] of Object.entries(encodings)) {
    write("saved.asm", encode(source("one")));
    await tab.click("#show-open");
    await tab.pick("Files or a zip…", join(dir, "saved.asm"));
    await tab.press("e");
    await tab.type(source("two").replaceAll("\r", ""));
    await tab.press("Control+Enter");
    await tab.press("r");
    await tab.shows("#console", /^two$/);
    assert.equal((await tab.files())["saved.asm"], encode(source("two")).toString("latin1"), name);
  }
});

test("a Windows zip opens with the sources that its program needs, and no others", async (t) => {
  const text = (source) => new TextEncoder().encode(source);
  const entries = {
    "hw\\first.asm": text("\ufeffmain: jal show\nli $v0, 10\nsyscall\n"),
    "hw\\show.asm": Buffer.from(`\ufeff.globl show\nshow: ${print(5)}jr $ra\n`, "utf16le"),
    "hw\\third.asm": text(`.globl main\nmain: ${print(6)}`),
  };
  write("hw.zip", zipSync(entries));
  const tab = await site(t, onDisk);
  await tab.pick("Files or a zip…", join(dir, "hw.zip"));
  await tab.press("r");
  await tab.shows("#console", /^5$/);

  await tab.press("f");
  for (const name of ["third", "first", "show"])
    await tab.click(`[aria-label="Assemble ${name}.asm"]`);
  write("again.zip", await tab.download("Download all"));
  await tab.press("Escape");
  await tab.click("#show-open");
  await tab.pick("Files or a zip…", join(dir, "again.zip"));
  await tab.press("r");
  await tab.shows("#console", /^6$/);
});

test("another program of a folder takes the place of the first, or joins it", async (t) => {
  write("many/a.asm", `main: ${print(1)}`);
  write("many/b.asm", `main: jal show\nli $v0, 10\nsyscall\n`);
  write("many/c.asm", `.globl show\nshow: ${print(2)}jr $ra\n`);
  write("many/d.asm", "nop\n");
  const tab = await site(t, onDisk);
  await tab.pick("A folder…", join(dir, "many"));
  for (const [name, choice] of [
    ["b.asm", "Make it the program"],
    ["d.asm", "Add it"],
  ]) {
    await tab.click("#show-files");
    await tab.push(`Edit ${name}`);
    await tab.shows("#notices", `${name} is not part of the program`);
    await tab.push(choice);
    assert.equal(await tab.page.textContent("#notices"), "");
  }
  await tab.click("#run");
  await tab.shows("#console", /^2$/);
  assert.equal((await tab.files())["mipsoc-sources.txt"], "b.asm\nc.asm\nd.asm\n");
});

test("what cannot be opened is refused with the cause", async (t) => {
  const tab = await site(t, onDisk);
  for (const [name, bytes, cause] of [
    ["main.c", "int main() {}", "needs the installed mipsoc"],
    ["large.asm", new Uint8Array(33e6), "32 MB at most"],
    ["cut.zip", zipSync({ "a.asm": new Uint8Array(9) }).subarray(0, 50), "invalid zip"],
  ]) {
    write(name, bytes);
    await tab.choose("Files or a zip…", join(dir, name));
    await tab.shows("#open .message", cause);
  }
});

test("a new file is written, included and deleted", async (t) => {
  const tab = await site(t, onDisk, { reply: () => "more.asm" });
  await tab.press("Escape");
  await tab.press("e");
  await tab.type('.include "more.asm"\n');
  await tab.click("#show-files");
  await tab.push("New file…");
  await tab.type(print(3));
  await tab.press("Control+Enter");
  await tab.press("r");
  await tab.shows("#console", "3");
  await tab.click("#show-files");
  await tab.push("Delete more.asm");
  await tab.reload();
  await tab.shows("#diagnostics", "more.asm");
  assert.equal((await tab.files())["more.asm"], undefined, "Files works while nothing assembles");
});

test("settings that do not suit the program leave it open to be edited", async (t) => {
  const tab = await site(t, `${onDisk}?open=example-two-sums`);
  const apply = async (text) => (await tab.page.fill("#settings", text), tab.push("Apply"));
  await tab.click("#show-files");
  await apply("preset = textbook\nforwardng = off\n");
  await tab.shows("#files .message", "mipsoc.ini:2");
  await tab.reload();
  await tab.shows("#banner", "mipsoc.ini:2");
  await tab.shows("#source", "lw");
  await tab.click("#show-files");
  await apply("preset = textbook\nreg = a0=0x10010000\n");
  await tab.press("Escape");
  await tab.press("r");
  assert.equal(await tab.cycle(), 13);
  assert.equal(await tab.page.textContent("#banner"), "");
});

test("each example opens and assembles", async (t) => {
  const { page, settle } = await site(t, onDisk);
  const links = await page.locator("#open a").evaluateAll((all) => all.map(({ href }) => href));
  assert.equal(links.filter((link) => link.includes("game-")).length >= 7, true);
  // The hazard examples are the timing cases, which are run elsewhere.
  for (const link of links.filter((other) => !other.includes("example-"))) {
    await page.goto(link).then(settle);
    assert.equal(await page.textContent("#banner"), "", link);
    assert.equal(await page.textContent("#diagnostics"), "", link);
    assert.ok(await page.isEnabled("#step"), link);
  }
});

const labs = sourcePath("programs/labs");
for (const name of readdirSync(labs)) {
  const kind = ["asm", "ini"].find((end) => existsSync(join(labs, name, `starter.${end}`)));
  if (!kind || /^hidden/m.test(readFileSync(join(labs, name, "grade.ini"), "utf8"))) continue;
  test(`the tests of the ${name} lab give what mipsoc grade does`, async (t) => {
    const tab = await site(t, `${onDisk}?open=lab-${name}`);
    const compare = async (file) => {
      await tab.page.click("#show-tests");
      await tab.shows("#test-results", " of 10");
      const native = execFileSync(binary, ["grade", "grade.ini", file], { cwd: join(labs, name) });
      const unnamed = (text) => String(text).replace(/\S+\.(asm|ini):/g, "");
      assert.equal(unnamed(await tab.page.textContent("#test-results")), unnamed(native));
      await tab.press("Escape");
    };
    await compare(`starter.${kind}`);
    const solution = readFileSync(join(labs, name, `solution.${kind}`), "utf8");
    if (kind === "asm") {
      await tab.type(solution);
    } else {
      await tab.click("#show-files");
      await tab.page.fill("#settings", solution);
      await tab.push("Apply");
      await tab.press("Escape");
    }
    await compare(`solution.${kind}`);
  });
}

test("a game draws, sounds and takes keys", async (t) => {
  const { page } = await site(t, `${onDisk}?open=game-invaders`, {
    context: await listeningWindow(),
  });
  await page.click("#run");
  const colours = () =>
    page.locator("#screen").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  await until(async () => (await colours()) > 500);
  await until(() => page.evaluate(() => globalThis.heard > 0.01));
  // Along this row, the ship is light, and so are a few stars.
  const shipAt = () =>
    page.locator("#screen").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 490, canvas.width, 1);
      const light = [...new Uint32Array(data.buffer)].flatMap((colour, x) =>
        (colour & 0x808080) === 0x808080 ? [x] : [],
      );
      return light[light.length >> 1];
    });
  const before = await shipAt();
  await until(async () => (await page.keyboard.press("d"), (await shipAt()) > before + 40));
});

test("an endless loop can be paused, and takes a bounded memory", async (t) => {
  write("loop.asm", endlessLoop);
  const tab = await site(t, onDisk);
  await tab.pick("Files or a zip…", join(dir, "loop.asm"));
  await tab.page.click("#run");
  await tab.shows("#totals", /\d{2},\d{3},\d{3} cycles/);
  await tab.click("#run");
  await tab.shows("#status", "Paused");
  const bytes = await engineOf(tab.page).memory();
  assert.ok(bytes > 1e6 && bytes < 300e6, `${bytes} bytes`);
});
