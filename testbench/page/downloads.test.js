// What the workbench's links download.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { binary, dir, downloaded, open, read, workbench, write } from "./support.js";

test("the VCD and the chart are the command line's, and the report opens", async (t) => {
  write("use.asm", "lw $t0, ($gp)\naddu $t1, $t0, $t0\n");
  const words = ["use.asm", "--preset", "textbook"];
  const mipsoc = (...more) => execFileSync(binary, more, { cwd: dir, stdio: "pipe" });
  mipsoc("run", ...words, "--vcd", "use.vcd");
  mipsoc("diagram", ...words, "--output", "use.svg");
  const { page, press } = await workbench(t, ...words);
  await press("r");
  assert.equal(String(await downloaded(page, "#vcd")), read("use.vcd"));
  assert.equal(String(await downloaded(page, "#download-chart")), read("use.svg"));

  write("use.html", await downloaded(page, "#download-report"));
  const report = await open(t, `file://${join(dir, "use.html")}`);
  assert.match(await report.textContent("#totals"), /^7 cycles, 2 instructions/);
});
