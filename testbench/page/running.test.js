// Run gives what the editor shows, and never an older program's results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workbench, write } from "./support.js";

const print = (number) => `li $a0, ${number}\nli $v0, 1\nsyscall\n`;

test("Run assembles an edited text first, and stops at its error", async (t) => {
  write("latest.asm", "");
  const { page, click, settle, shows, retype } = await workbench(t, "latest.asm");
  await shows("#status", "Write a program");
  assert.equal(await page.textContent("#console"), "");
  const run = (text) =>
    retype(text)
      .then(settle)
      .then(() => click("#run"));
  await click("#edit");
  await run(print(1));
  await shows("#console", /^1$/);
  await run(`${print(2)}li $v0, 5\nsyscall\n`);
  await shows("#status", "waits for console input");
  await run(`.data\n.byte 300\n.text\n${print(3)}`);
  await shows("#console", /3$/);
  await shows("#diagnostics", "warning");
  assert.equal(
    await page.locator(".CodeMirror-focused").count(),
    0,
    "a game's keys would be typed",
  );
  await run("adi\n");
  await shows("#status", "does not assemble");
  await shows("#editor .error .CodeMirror-linenumber", "1");
});

test("a step assembles only before the first cycle", async (t) => {
  write("steps.asm", print(1));
  const { click, settle, shows, retype, cycle } = await workbench(t, "steps.asm");
  await click("#edit");
  await retype(print(2)).then(settle);
  await click("#step");
  await shows("#stages", "$zero, 2");
  await retype(print(3)).then(settle);
  await click("#step");
  assert.equal(await cycle(), 2);
  await shows("#edit-state", "not assembled");
});

test("Run at the end runs the program again, on new input", async (t) => {
  write("echo.asm", "li $v0, 5\nsyscall\nadd $a0, $v0, $v0\nli $v0, 1\nsyscall\n");
  const { page, click, shows } = await workbench(t, "echo.asm");
  for (const number of [4, 21]) {
    await click("#run");
    await shows("#status", "waits for console input");
    await page.keyboard.type(`${number}\n`);
    await shows("#status", "off the end");
    assert.equal(await page.textContent("#console"), `${number}\n${2 * number}`);
  }
});
