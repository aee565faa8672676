// The Screen tab: the display that is found, its settings, the speed, and keys for syscall 12.
import assert from "node:assert/strict";
import { test } from "node:test";
import { figuresOf, until, workbench, write } from "./support.js";

// A wall down column 3 of 32, and a dot for each key up to Enter.
const game = `
main:   li   $t0, 0x30c060
        addi $s0, $gp, 12
wall:   sw   $t0, ($s0)
        addi $s0, $s0, 128
        blt  $s0, 0x10009000, wall
        addi $s0, $gp, 16
key:    li   $v0, 12
        syscall
        beq  $v0, 10, end
        sw   $t0, ($s0)
        addi $s0, $s0, 4
        move $a0, $v0
        li   $v0, 11
        syscall
        j    key
end:`;

test("the display is found and can be changed, and syscall 12 takes each key", async (t) => {
  write("keys/game.asm", game);
  const { page, click, shows, reload } = await workbench(t, "keys");
  await click("#run");
  await shows("#status", "waits for a key");
  await shows("#display-note", "512x512:16@0x10008000, from what the program paints");
  await page.keyboard.type("rsi");
  await shows("#console", "rsi");
  await page.keyboard.press("Enter");
  await shows("#status", "ran off the end");

  await page.selectOption("#display-columns", "64");
  await shows("#display-note", "512x256:8@0x10008000");
  await until(async () => (await page.getAttribute("#screen", "height")) === "256");
  await reload();
  await click("role=tab[name='Screen']");
  await shows("#display-note", "512x256:8@0x10008000");
  await click("#display-auto");
  await shows("#display-note", "512x512:16");
});

test("the speed changes how long play takes, and no count", async (t) => {
  write(
    "slow.asm",
    "li $t0, 50\nx: li $a0, 40\nli $v0, 32\nsyscall\nsubi $t0, $t0, 1\nbnez $t0, x",
  );
  const words = ["slow.asm", "--bitmap", "64x64"];
  const { page, click, shows, cycle } = await workbench(t, ...words);
  await click("role=tab[name='Screen']");
  await page.selectOption("#speed", "0.5");
  const start = Date.now();
  await click("#run");
  await shows("#status", "ran off the end");
  assert.ok(Date.now() - start > 3500);
  assert.equal(await cycle(), figuresOf([...words, "--headless"]).cycles);
});
