// What a student does in the workbench.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dir, sourcePath, workbench, write } from "./support.js";

const loadUse = `        .data
x:      .word 41
        .text
        lui   $s0, 0x1001
        lw    $t0, 0($s0)
        addi  $t1, $t0, 1   # <b>needs $t0</b>
        sw    $t1, 4($s0)
`;

test("find a load-use stall, step back, and switch forwarding off", async (t) => {
  write("load.asm", loadUse);
  const { page, click, press, shows, cycle } = await workbench(
    t,
    "load.asm",
    "--preset",
    "textbook",
  );
  await click("#next-stall");
  assert.equal(await cycle(), 4);
  await shows("#notes", "line 6 waits 1 cycle for $t0, loaded by line 5");
  await press("ArrowRight");
  await press("ArrowRight");
  await shows("[data-register='8'].changed", "41");
  await press("ArrowLeft");
  assert.equal(await page.textContent("[data-register='8']"), "$t00");

  await click("role=tab[name='Memory']");
  await click("[data-address='268500996']");
  await press("r");
  await shows("#status", "0x10010004 changed from 0 to 42");
  await shows("#memory .changed", "0000002a");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#vcd")]);
  assert.match(readFileSync(await download.path(), "utf8"), /\$enddefinitions[^]*#10\n[^]*#90\n$/);

  await click("role=tab[name='Machine']");
  await page.selectOption("[name=forwarding]", "off");
  await shows("#comparison", "9 → 14 cycles");
  await click("role=tab[name='Datapath']");
  await press("s");
  await shows("#notes", "line 5 waits 2 cycles for $s0, computed by line 4, as forwarding is off");
});

test("edit, see the error on its line, mend it and save", async (t) => {
  write("edit.asm", loadUse);
  const { press, shows, retype } = await workbench(t, "edit.asm");
  await press("e");
  await retype(loadUse.replace("addi", "adi"));
  await press("Control+Enter");
  await shows("#editor .error .CodeMirror-linenumber", "6");
  await shows("#diagnostics", "adi");

  const mended = loadUse.replace("$t0, 1", "$t0, 9");
  await retype(mended);
  await shows("#edit-state", "not assembled, not saved");
  await press("Control+Enter");
  await shows("#edit-state", /^not saved$/);
  await press("Control+s");
  assert.equal(readFileSync(join(dir, "edit.asm"), "utf8"), mended);
  await press("r");
  await shows("[data-register='9']", "50");
});

test("a program that does not assemble opens in the editor", async (t) => {
  write("broken.asm", loadUse.replace("addi", "adi"));
  const { page, press, shows, retype } = await workbench(t, "broken.asm");
  await shows("#editor .error .CodeMirror-linenumber", "6");
  assert.ok(await page.isDisabled("#step"));
  await retype(loadUse);
  await press("Control+Enter");
  await press("r");
  await shows("[data-register='9']", "42");
});

test("answer the console, and look at the caches and the predictor", async (t) => {
  const hanoi = sourcePath("programs/games/hanoi.asm");
  const { page, click, press, shows } = await workbench(
    t,
    hanoi,
    "--predictor",
    "2bit",
    "--dcache",
    "32:1:16",
  );
  await press("r");
  await shows("#status", "waits for console input");
  await page.keyboard.type("3\n");
  await shows("#status", "exited with status 0");
  await shows("#console", "move disk 3");
  await click("role=tab[name='Predictor']");
  await shows("#predictor tr:has-text('line 55')", "/15");

  await press("g");
  await page.keyboard.type("200");
  await press("Enter");
  await click("role=tab[name='Caches']");
  await press("m");
  await shows("#caches", /Data cache: 2 sets.*Cycle \d+: 0x7fff/);
});

test("hit a breakpoint in Snake after pressing keys", async (t) => {
  const snake = sourcePath("programs/games/snake.asm");
  const line =
    readFileSync(snake, "utf8")
      .split("\n")
      .findIndex((text) => text.startsWith("turn:")) + 1;
  const { page, click, press, shows, settle, cycle } = await workbench(t, snake, "--seed", "1");
  await click(`[data-line='${line}'] .number`);
  // It is paused for the keys, or on a slow host the snake would reach the wall first.
  await page.fill("#cycle", "5000");
  await press("Enter");
  await shows("#console", "Steer with");
  await click("role=tab[name='Screen']");
  await click("#screen");
  await press("x");
  await press("ArrowDown");
  await page.click("#run");
  await shows("#status", `Breakpoint: snake.asm:${line}`);
  await settle();
  assert.equal(await page.textContent("[data-register='4']"), `$a0${"s".charCodeAt(0)}`);
  const picture = () => page.locator("#screen").evaluate((canvas) => canvas.toDataURL());
  const [stop, frame] = [await cycle(), await picture()];

  // The keys are part of the history, so the same game plays again.
  await page.locator("#scrubber").fill("100");
  await settle();
  assert.notEqual(await picture(), frame);
  await press("r");
  assert.deepEqual([await cycle(), await picture()], [stop, frame]);
});

test("an endless printing loop can be paused", async (t) => {
  write("chatter.asm", "li $v0, 1\nloop: addi $a0, $a0, 1\nsyscall\nj loop\n");
  const { page, click, press, shows, cycle } = await workbench(t, "chatter.asm");
  await page.click("#run");
  await shows("#totals", /\d,\d{3},\d{3} cycles/);
  await click("#run");
  await shows("#status", "Paused");
  const paused = await cycle();
  await press("ArrowLeft");
  assert.equal(await cycle(), paused - 1);
  assert.ok((await page.textContent("#console")).length < 1_100_000);
});
