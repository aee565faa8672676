// The site's size, start and speed, beside `mipsoc run`: ./dev bench-site
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { binary, newWindow, sourcePath } from "../page/support.js";
import { engineOf, folder, onDisk, site } from "./support.js";

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

test("the site", async (t) => {
  const size = gzipSync(readFileSync(join(folder, "index.html"))).length;
  const { page, reload } = await site(t, `${onDisk}?open=game-hanoi`);
  console.log(`${size >> 10} KiB gzipped; ready in ${(await milliseconds(reload)).toFixed()} ms`);
  const engine = engineOf(page);
  for (const name of ["fibonacci", "mandelbrot", "matrix", "sort"]) {
    const path = sourcePath(`testbench/bench/${name}.asm`);
    let [native, ours] = [Infinity, Infinity];
    for (let turn = 0; turn < 3; ++turn) {
      native = Math.min(native, await milliseconds(() => spawnSync(binary, ["run", path])));
      await engine.open(`${name}.asm`, [path], []);
      ours = Math.min(ours, await milliseconds(engine.runToEnd));
    }
    const times = `run ${native.toFixed()} ms, site ${ours.toFixed()} ms`;
    console.log(`${name}: ${times}: ${(native / ours).toFixed(2)} of native speed`);
  }
});

for (const game of ["snake", "invaders", "miner"]) {
  test(`${game}, with a key held down`, async (t) => {
    const context = await newWindow();
    await context.addInitScript(() => {
      const { prototype } = globalThis.CanvasRenderingContext2D;
      const { drawImage } = prototype;
      globalThis.drawn = 0;
      prototype.drawImage = function (...given) {
        ++globalThis.drawn;
        drawImage.apply(this, given);
      };
    });
    const { page } = await site(t, `${onDisk}?open=game-${game}`, { context });
    await page.click("#run");
    await sleep(1000);
    const look = () =>
      page.evaluate(async () => {
        const { bytes } = await globalThis.mipsoc.engine.ask("command", '{"name": "view"}');
        const { seconds } = JSON.parse(new TextDecoder().decode(bytes)).view.figures;
        return [globalThis.drawn, seconds, performance.now() / 1000];
      });
    const before = await look();
    for (let n = 0; n < 90; ++n) await Promise.all([page.keyboard.down("d"), sleep(33)]);
    const [frames, simulated, real] = (await look()).map((value, n) => value - before[n]);
    console.log(
      `${game}: ${(frames / real).toFixed()} frames a second, at ${(simulated / real).toFixed(2)} of real time`,
    );
  });
}
