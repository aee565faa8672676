// What the editor knows of MIPS, and what it shows among the lines.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { figuresOf, read, serve, sourcePath, workbench, write } from "./support.js";

async function editing(t, name, text) {
  write(name, text);
  const tab = await workbench(t, name);
  if (await tab.page.isVisible("#edit")) await tab.press("e");
  return { ...tab, all: (selector) => tab.page.locator(selector).allTextContents() };
}

test("the vocabulary has every instruction of the table, and what the assembler makes", async (t) => {
  write("one.asm", "nop\n");
  const helpOf = async (...words) =>
    (await (await serve(t, "one.asm", ...words)).send("view")).program.vocabulary;
  const { mnemonics, syscalls } = await helpOf();
  const table = readFileSync(sourcePath("model/isa/instruction_table.h"), "utf8");
  const names = [...table.matchAll(/\{"([\w.]+)",/g)].map(([, name]) => name);
  assert.ok(names.length > 200);
  const lacking = (known) => names.filter((name) => !known[name]);
  assert.deepEqual(lacking(mnemonics), names.slice(names.indexOf("rotr")));
  assert.deepEqual(lacking((await helpOf("--dialect", "mips32r2")).mnemonics), []);
  assert.deepEqual(mnemonics.lw[0], ["lw $t0, -100($s0)", "reads $s0; writes $t0"]);
  assert.deepEqual(mnemonics.mult, [["mult $t0, $t1", "reads $t0, $t1; writes lo, hi"]]);
  assert.deepEqual(mnemonics.move, [["move $t0, $t1", "= addu $t0, $zero, $t1"]]);
  assert.deepEqual(syscalls[0], { number: 1, name: "print_int" });
  assert.notDeepEqual((await helpOf("--delay-slot", "on")).mnemonics.rem, mnemonics.rem);
  assert.ok((await helpOf("--dialect", "textbook")).mnemonics.daddui && !mnemonics.daddui);
});

test("each kind of word has its colour, and a statement has help", async (t) => {
  const text = 'b: LI $v0, 4 # "it\'s"\nb b\n.data\ns: .asciiz "a # b"\n';
  const { all, press, shows } = await editing(t, "colours.asm", text);
  const kinds = ["def", "keyword", "atom", "number", "comment", "meta", "string"];
  assert.deepEqual(await Promise.all(kinds.map((kind) => all(`.cm-${kind}`))), [
    ["b:", "s:"],
    ["LI", "b"],
    ["$v0"],
    ["4"],
    ['# "it\'s"'],
    [".data", ".asciiz"],
    ['"a # b"'],
  ]);
  await shows("#editor-help", "print_string");
  await press("ArrowDown");
  await shows("#editor-help", "b label");
});

test("words are completed when that is wanted, and only then", async (t) => {
  const { page, press, edited } = await editing(t, "words.asm", "end_loop:\n");
  const type = async (text) => {
    for (const key of text) await page.keyboard.press(key === "\t" ? "Tab" : key);
  };
  await press("Control+End");
  const whole = "  add\t$t0, $t0, $t1 # sy\tx\n  j end\n  nop\n  ";
  await type(whole.replaceAll("\n  ", "\n"));
  assert.equal(await edited(), `end_loop:\n${whole}`);
  await type("li $v\t, exi\t\nsysc\t\nmove $z\t, $s");
  await press("ArrowDown");
  await type("\n\nj e\t");
  const completed = "li $v0, 10\n  syscall\n  move $zero, $s1\n  j end_loop";
  assert.equal(await edited(), `end_loop:\n${whole}${completed}`);

  await type("\nmf");
  await press("Escape");
  assert.ok(await page.isHidden(".CodeMirror-hints"));
  await type("\t");
  await press("Escape");
  await type("x");
  assert.match(await edited(), /mf\t$/);
});

test("an error stands under its line, in its own file, and moves with it", async (t) => {
  write("part.asm", "nop\n<b>adi</b>\n");
  const tab = await editing(t, "whole.asm", 'nop\n.include "part.asm"\n');
  const { page, all, press, click, retype } = tab;
  assert.deepEqual(await all("#file .faulty[aria-selected=true]"), ["part.asm"]);
  assert.match((await all("#editor .message")).join(), /^error: .*<b>adi/);
  await press("Control+Home");
  await press("Enter");
  assert.deepEqual(await all("#editor .error .CodeMirror-linenumber"), ["3"]);
  await click("#file :text-is('whole.asm')");
  assert.deepEqual(await all("#editor .message"), []);
  assert.deepEqual(await all("#file .edited"), ["part.asm"]);
  await click("#file .edited");
  await retype("nop\n");
  await press("Control+Enter");
  await press("e");
  assert.equal(await page.locator("#editor :is(.message, .error), .faulty").count(), 0);
});

test("breakpoints are set in the gutter, and stay with their lines", async (t) => {
  const tab = await editing(t, "gutter.asm", "# none\nli $t0, 1\nli $t1, 2\nli $t2, 3\n");
  const { page, all, press, shows, settle } = tab;
  const stops = () => all(".stop .CodeMirror-linenumber");
  const gutter = (line) =>
    page.click(`.CodeMirror-code .CodeMirror-linenumber:text-is("${line}")`).then(settle);
  await gutter(1);
  await shows("#status", "Line 1 holds no instruction");
  await gutter(3);
  await press("ArrowDown");
  await press("F9");
  assert.deepEqual(await stops(), ["2", "3"]);

  await page.keyboard.type("nop\n");
  assert.deepEqual(await stops(), ["3", "4"]);
  await gutter(5);
  await shows("#status", "Assemble first");
  await gutter(3);
  assert.deepEqual(await stops(), ["4"]);
  await press("Control+Enter");
  await press("r");
  await shows("#status", "Breakpoint: line 4");
  await press("e");
  assert.deepEqual(await stops(), ["4"]);
});

test("a report carries no editor", () => {
  write("small.asm", "nop\n");
  figuresOf(["small.asm", "--report", "small.html"]);
  assert.doesNotMatch(read("small.html"), /CodeMirror/);
});
