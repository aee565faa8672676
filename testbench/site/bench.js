// The site's size, start and speed, beside `mipsoc run`: ./dev bench-site
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { binary, dir, sourcePath, write } from "../page/support.js";
import { endlessLoop, engineOf, folder, onDisk, site } from "./support.js";

const programs =
  "chains checksum collatz columns fibonacci mandelbrot matrix queens sieve sort words";

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** User and system time, in milliseconds. */
function nativeTime(path) {
  const script = 'TIMEFORMAT="%3U %3S"; { time "$0" run "$1" --quiet >/dev/null; } 2>&1';
  const [user, system] = String(execFileSync("bash", ["-c", script, binary, path])).split(" ");
  return 1000 * (Number(user) + Number(system));
}

test("size and start", async (t) => {
  const size = gzipSync(readFileSync(join(folder, "index.html"))).length;
  const { page, settle } = await site(t, `${onDisk}?open=game-hanoi`);
  await page.goto("about:blank");
  const ready = await milliseconds(() => page.goto(`${onDisk}?open=game-ninja`).then(settle));
  console.log(`${size >> 10} KiB gzipped; ready in ${ready.toFixed()} ms`);
});

test("speed, by the processor time of the whole browser", async (t) => {
  const { page } = await site(t, `${onDisk}?open=game-hanoi`);
  const session = await page.context().browser().newBrowserCDPSession();
  const browserTime = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const engine = engineOf(page);
  const ratios = [];
  for (const name of programs.split(" ")) {
    const path = sourcePath(`testbench/bench/${name}.asm`);
    let [native, ours, instructions] = [Infinity, Infinity, 0];
    for (let turn = 0; turn < 5; ++turn) {
      native = Math.min(native, nativeTime(path));
      await engine.open(`${name}.asm`, [path], []);
      const before = await browserTime();
      ({ instructions } = (await engine.runToEnd()).figures);
      ours = Math.min(ours, (await browserTime()) - before);
    }
    ratios.push(native / ours);
    const rate = (time) => (instructions / time / 1000).toFixed();
    console.log(
      `${name}: run ${rate(native)}, site ${rate(ours)} M instructions/s: ${(native / ours).toFixed(2)}`,
    );
  }
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(`geometric mean: ${mean.toFixed(2)} of native speed`);
});

for (const game of ["snake", "ninja", "invaders", "miner"]) {
  test(`${game}, without a key and with one held down`, async (t) => {
    const { page } = await site(t, `${onDisk}?open=game-${game}`);
    await page.evaluate(() => {
      const { engine } = globalThis.mipsoc;
      const ask = engine.ask.bind(engine);
      globalThis.pictures = 0;
      engine.ask = (route, ...more) => (
        (globalThis.pictures += route === "screen"),
        ask(route, ...more)
      );
    });
    const look = async () => {
      const { seconds } = (await engineOf(page).send({ name: "view" })).view.figures;
      return [await page.evaluate(() => globalThis.pictures), seconds, performance.now() / 1000];
    };
    if (game === "ninja") await engineOf(page).send({ name: "input", text: "1\n1\n" });
    await page.click("#run");
    await sleep(1000);
    for (const key of ["", "d"]) {
      const before = await look();
      for (let n = 0; n < 60; ++n) await Promise.all([key && page.keyboard.down(key), sleep(33)]);
      const [pictures, simulated, real] = (await look()).map((value, n) => value - before[n]);
      const rates = `${(pictures / real).toFixed()} pictures a second, at ${(simulated / real).toFixed(2)} of real time`;
      console.log(`${game}${key && ", key held"}: ${rates}`);
    }
  });
}

test("an endless loop", async (t) => {
  write("loop.asm", endlessLoop);
  const { page, pick } = await site(t, onDisk);
  await pick("Files or a zip…", join(dir, "loop.asm"));
  await page.click("#run");
  for (const seconds of [10, 20, 30]) {
    let longest = 0;
    for (const end = Date.now() + 10_000; Date.now() < end; await sleep(20))
      longest = Math.max(longest, await milliseconds(() => page.evaluate("0")));
    const megabytes = ((await engineOf(page).memory()) / 1e6).toFixed();
    console.log(
      `by ${seconds} s: ${megabytes} MB; the page answers within ${longest.toFixed()} ms`,
    );
  }
  const paused = page.locator("#status", { hasText: "Paused" });
  console.log(
    `paused in ${(await milliseconds(() => page.click("#run").then(() => paused.waitFor()))).toFixed()} ms`,
  );
});
