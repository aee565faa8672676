// The workbench plays a program's sound.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listeningWindow, openTab, serve, until, write } from "./support.js";

/** Syscall 33 plays a note, and waits for its end. */
const note = "li $a0, 69\nli $a1, 400\nli $a2, 0\nli $a3, 127\nli $v0, 33\nsyscall\n";

async function start(t) {
  write("note.asm", note + note);
  const tab = await openTab(t, await serve(t, "note.asm"), { context: await listeningWindow() });
  return { ...tab, heard: () => tab.page.evaluate(() => globalThis.heard) };
}

test("a note sounds during Run", async (t) => {
  const { click, heard } = await start(t);
  await click("#run");
  await until(async () => (await heard()) > 0.05);
});

test("nothing sounds with Sound off", async (t) => {
  const { click, shows, heard } = await start(t);
  await click("role=tab[name='Screen']");
  await click("#sound input");
  await click("#run");
  await shows("#status", "off the end");
  assert.equal(await heard(), 0);
});
