// The Memory panel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workbench, write } from "./support.js";

test("Memory marks labels, $sp, changes and holes, and shows instructions", async (t) => {
  const data = ".data\nfirst: .word 1\nsecond: .word 2\n.text\n";
  write("marks.asm", `${data}main: addiu $sp, $sp, -8\nsw $sp, second\n`);
  const { page, press, click, settle } = await workbench(t, "marks.asm");
  const show = async (place) => {
    await page.fill("#memory-at", place);
    await page.press("#memory-at", "Enter").then(settle);
    await press("Escape");
  };
  const firstRow = () => page.locator("#memory tbody tr").first().locator("td").allTextContents();
  await click("role=tab[name='Memory']");
  assert.equal((await firstRow()).at(-1), "first +0, second +4");
  await press("r");
  assert.deepEqual(await page.locator("#memory .changed").allTextContents(), ["7fffeff4"]);

  await show("$sp");
  assert.deepEqual([(await firstRow())[0], (await firstRow()).at(-1)], ["0x7fffeff0", "$sp +4"]);
  await click("#memory-up");
  assert.equal(await page.inputValue("#memory-at"), "0x7fffef70", "it no longer follows $sp");

  await show("main");
  assert.equal((await firstRow())[1], "27bdfff8");
  await show("0x100");
  assert.deepEqual((await firstRow()).slice(1, 5), Array(4).fill("--------"));
});

test("Memory shows signed decimal, and remembers that", async (t) => {
  write("numbers.asm", ".data\n.word 255, -1, -2147483648, 0\n.text\nnop\n");
  const { page, click, reload } = await workbench(t, "numbers.asm");
  const words = async () =>
    (await page.locator("#memory .watchable").allTextContents()).slice(0, 3);
  await click("role=tab[name='Memory']");
  await click("#memory-decimal");
  assert.deepEqual(await words(), ["255", "-1", "-2147483648"]);
  await reload();
  await click("role=tab[name='Memory']");
  assert.deepEqual(await words(), ["255", "-1", "-2147483648"]);
  await click("#memory-decimal");
  assert.deepEqual(await words(), ["000000ff", "ffffffff", "80000000"]);
});
