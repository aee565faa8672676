// The site gives the cycles, counters and output that `mipsoc run` does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { binary, dir, read, sourcePath, write } from "../page/support.js";
import { engineOf, folder, onDisk, site } from "./support.js";

async function compare(engine, source, paths, words) {
  for (const path of paths.filter((other) => !other.startsWith(dir)))
    copyFileSync(path, join(dir, basename(path)));
  const command = ["run", source, ...words, "--headless", "--quiet", "--stats", "stats.json"];
  const native = spawnSync(binary, command, { cwd: dir, encoding: "utf8", input: "" });
  await engine.open(source, paths, words);
  await engine.send({ name: "end input" });
  const view = await engine.runToEnd();
  assert.deepEqual(view.figures, JSON.parse(read("stats.json")), command.join(" "));
  assert.equal(view.console, native.stdout, command.join(" "));
  return view;
}

test("the timing cases", async (t) => {
  const engine = engineOf((await site(t, `${onDisk}?open=game-hanoi`)).page);
  const table = readFileSync(sourcePath("testbench/cases/timing/cases.tsv"), "utf8");
  const rows = table.split("\n").filter((row) => /^\S+\.asm\t/.test(row));
  assert.ok(rows.length > 40);
  for (const [source, options] of rows.map((row) => row.split("\t"))) {
    const words = options.split(" ").filter((word) => word.length > 0 && word !== "-");
    await compare(engine, source, [sourcePath(`testbench/cases/timing/${source}`)], words);
  }
});

test("a replay of each game", async (t) => {
  const engine = engineOf((await site(t, `${onDisk}?open=game-hanoi`)).page);
  const games = sourcePath("programs/games");
  const files = readdirSync(games).map((name) => join(games, name));
  const keys = (name) => readFileSync(sourcePath(`testbench/cases/keys/${name}.keys`), "utf8");
  const typed = (lines) => `seed 1\n${[...lines].map((line) => `input ${line}\n`).join("")}`;
  const scripts = {
    hanoi: typed("9"),
    life: typed("9"),
    "connect-four": typed("1212121"),
    snake: keys("snake"),
    ninja: keys("ninja-win"),
    invaders: keys("invaders-win"),
    miner: keys("miner-win"),
  };
  for (const [game, script] of Object.entries(scripts)) {
    write("play.keys", script);
    const paths = [...files, join(dir, "play.keys")];
    const view = await compare(engine, `${game}.asm`, paths, ["--keys", "play.keys"]);
    assert.ok(view.figures.instructions > 1000, game);
  }
});

test("it is under 2 MiB gzipped, and holds no solution", () => {
  const page = readFileSync(join(folder, "index.html"));
  assert.ok(gzipSync(page).length < 2 << 20);
  assert.doesNotMatch(page.toString(), /solution\.asm"|first_stall: 5/);
});
