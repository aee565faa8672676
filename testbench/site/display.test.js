// The display that is chosen under the screen outlasts the page.
import { join } from "node:path";
import { test } from "node:test";
import { dir, write } from "../page/support.js";
import { onDisk, site } from "./support.js";

test("it is kept until Find is pressed, or the settings state another", async (t) => {
  write("paint.asm", "sw $sp, ($gp)\n");
  const tab = await site(t, onDisk);
  await tab.pick("Files or a zip…", join(dir, "paint.asm"));
  const set = async (settings) => {
    await tab.click("#show-files");
    await tab.page.fill("#settings", settings);
    await tab.push("Apply");
    await tab.press("Escape");
  };
  const shows = async (display) => {
    await tab.click("role=tab[name='Screen']");
    await tab.shows("#display-note", display);
  };
  const choose = async () => {
    await tab.page.selectOption("#display-base", String(0x10040000));
    await shows("@0x10040000");
  };
  await set("bitmap = 256x256:8@0x10008000\n");
  await shows("@0x10008000");
  await choose();
  await tab.reload();
  await shows("@0x10040000");
  await set("bitmap = 256x256:8@0x10008000\nforwarding = off\n");
  await shows("@0x10040000");
  await tab.click("#display-auto");
  await tab.reload();
  await shows("@0x10008000");

  await choose();
  await set("bitmap = 256x256:8@0x10010000\n");
  await shows("@0x10010000");
});
