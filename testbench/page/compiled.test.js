// A C program in the workbench and in a report: its own lines, and the library's instructions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { dir, figuresOf, open, workbench, write } from "./support.js";

write(
  "sum.c",
  `#include <stdio.h>
volatile int total;
int main(void) {
  for (int i = 0; i < 100; ++i)
    total += i;
  printf("%d\\n", total);
}`,
);

test("the workbench starts in the library, and stops at a line of C", async (t) => {
  const { page, click, shows } = await workbench(t, "sum.c");
  await click("#next-miss");
  await shows("#notes", "__start");
  assert.equal(await page.isDisabled("#edit"), true);
  await click('#source .line[data-line="6"] .number');
  await click("#run");
  await shows("#status", "Breakpoint: line 6");
  await shows('#source .line[data-line="5"] .cost', "100");
});

test("a report has a row for each function of the library", async (t) => {
  figuresOf(["sum.c", "--report", "sum.html", "--trace-from", "main"]);
  const page = await open(t, pathToFileURL(`${dir}/sum.html`).href);
  await page.getByRole("tab", { name: "Profile" }).click();
  assert.match(await page.innerText("#profile"), /vfprintf[^]*\(no source\)[^]*total \+= i/);
});
