// The site does not lose a student's work.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { dir, newWindow, until, write } from "../page/support.js";
import { onDisk, serveSite, site } from "./support.js";

const seven = "li $a0, 7\nli $v0, 1\nsyscall\n";
const hanoi = `${onDisk}?open=lab-hanoi`;

/** Until `release()`, the tab's engine hears nothing. */
async function holdUp({ page }) {
  await page.evaluate(() => {
    const { worker } = globalThis.mipsoc.engine;
    const held = [];
    worker.postMessage = (message) => held.push(message);
    globalThis.held = held;
    globalThis.release = () => {
      delete worker.postMessage;
      for (const message of held) worker.postMessage(message);
    };
  });
  return () => page.evaluate(() => globalThis.release());
}

test("work on a page from a disk outlasts a crash", async (t) => {
  const context = await newWindow();
  const first = await site(t, onDisk, { context });
  await first.leadsOn(() => first.page.click("text=An empty file"));
  await first.type(seven);
  const session = await context.newCDPSession(first.page);
  session.send("Page.crash").catch(() => {});
  await first.page.waitForEvent("crash");

  const second = await site(t, onDisk, { context });
  await second.press("r");
  await second.shows("#console", "7");
  assert.equal((await second.files())["main.asm"], seven);
});

test("keystrokes that the engine never heard come back, in their own project alone", async (t) => {
  const context = await newWindow();
  const tab = await site(t, hanoi, { context });
  await holdUp(tab);
  await tab.retype("# last words\n");
  await tab.page.goto(`${onDisk}?open=lab-data-hazards`).then(tab.settle);
  await tab.type("# another lab\n");
  await tab.page.goto(onDisk).then(tab.settle);
  assert.equal(await tab.edited(), "# another lab\n");
  await tab.page.goto(hanoi).then(tab.settle);
  assert.equal(await tab.edited(), "# last words\n");
});

test("a link leads back to the work done on it, and a fresh start keeps that", async (t) => {
  const context = await newWindow();
  const tab = await site(t, hanoi, { context });
  const starter = await tab.edited();
  await tab.click("#show-files");
  await tab.push("Copy link");
  const link = await tab.page.inputValue("#link");

  const first = await site(t, link, { context });
  await first.type(seven);
  assert.doesNotMatch(
    first.page.url(),
    /#/,
    "the address must not pass for a link to the new text",
  );
  const second = await site(t, link, { context });
  assert.equal(await second.edited(), seven);
  await second.leadsOn(() => second.page.click("text=Start afresh"));
  assert.equal(await second.edited(), starter);
  await second.click("#show-open");
  await second.leadsOn(() => second.page.click("text=hanoi (earlier)"));
  assert.equal(await second.edited(), seven);
});

test("a second tab follows the first", async (t) => {
  const context = await newWindow();
  const [a, b] = [await site(t, hanoi, { context }), await site(t, hanoi, { context })];
  await a.type("# from a\n");
  await until(async () => (await b.edited()) === "# from a\n");
  await b.type("# from b\n");
  await until(async () => (await a.edited()) === "# from b\n");
});

test("a tab says that its machine is no longer the project's, and can take that", async (t) => {
  const context = await newWindow();
  const example = `${onDisk}?open=example-load-fanout`;
  const [a, b] = [await site(t, example, { context }), await site(t, example, { context })];
  await a.click("role=tab[name='Machine']");
  await a.page.selectOption("[name=forwarding]", "on");
  await b.shows("#banner", "Another tab has changed the settings");
  await b.click("#run");
  assert.equal(await b.cycle(), 11);
  await b.push("Restart with those");
  await b.click("#run");
  assert.equal(await b.cycle(), 10);
  for (const { page } of [a, b]) assert.equal(await page.textContent("#banner"), "");
});

test("a tab that types over a text that it has not seen keeps both", async (t) => {
  const context = await newWindow();
  const [a, b] = [await site(t, hanoi, { context }), await site(t, hanoi, { context })];
  const release = await holdUp(b);
  await until(() =>
    b.page.evaluate(() => globalThis.held.some(({ route }) => route === "documents")),
  );
  await b.retype("# two\n");
  await a.type("# one\n");
  await release();
  await b.shows("#notices", "# one");
  await b.reload();
  await b.shows("#banner", "starter.asm.unsaved");
  const files = await b.files();
  assert.deepEqual([files["starter.asm"], files["starter.asm.unsaved"]], ["# one\n", "# two\n"]);
});

test("two tabs that write at the same moment keep both", async (t) => {
  const context = await newWindow();
  const [a, b] = [await site(t, hanoi, { context }), await site(t, hanoi, { context })];
  // This holds b between its look at the shelf and its write.
  await b.page.evaluate(() => {
    const { worker } = globalThis.mipsoc.engine;
    const { onmessage } = worker;
    worker.onmessage = (event) => {
      if (!event.data.changed?.size) return onmessage(event);
      globalThis.release = () => (worker.onmessage = onmessage)(event);
    };
  });
  await b.retype("# two\n");
  await until(() => b.page.evaluate(() => "release" in globalThis));
  await a.type("# one\n");
  await b.page.evaluate(() => globalThis.release());
  await b.shows("#banner", "starter.asm.other-tab");
  await a.reload();
  const files = await a.files();
  assert.deepEqual([files["starter.asm"], files["starter.asm.other-tab"]], ["# two\n", "# one\n"]);
});

test("a text that its file's encoding cannot hold is kept beside it, until it can", async (t) => {
  write("latin.asm", Buffer.from("# caf\xe9\n", "latin1"));
  const tab = await site(t, onDisk);
  await tab.pick("Files or a zip…", join(dir, "latin.asm"));
  await tab.press("e");
  await tab.type("# café λ\n");
  await tab.shows("#edit-state", "not saved");
  assert.match((await tab.files())["latin.asm.unsaved"], /^# caf/);
  await tab.type("# café l\n");
  assert.deepEqual(Object.keys(await tab.files()), ["latin.asm", "mipsoc-sources.txt"]);
});

test("it says when the browser allows no storage, and the address has the work", async (t) => {
  const context = await newWindow();
  await context.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("", "SecurityError");
    };
    globalThis.IDBFactory.prototype.open = refuse;
    for (const kind of ["localStorage", "sessionStorage"])
      Object.defineProperty(globalThis, kind, { get: refuse });
  });
  write("seven.asm", seven);
  const tab = await site(t, onDisk, { context });
  await tab.shows("#banner", "will not keep your work");
  await tab.pick("Files or a zip…", join(dir, "seven.asm"));
  await tab.press("e");
  const before = tab.page.url();
  await tab.type("# eight\n");
  await tab.press("Control+s");
  await tab.shows("#status", "Not saved");
  await until(() => tab.page.url() !== before);
  await tab.reload();
  assert.equal((await tab.files())["seven.asm"], "# eight\n");
});

test("it says when the storage is full, and keeps the work once there is room", async (t) => {
  const { url } = await serveSite(t);
  const context = await newWindow();
  const tab = await site(t, `${url}?open=lab-hanoi`, { context });
  const session = await context.newCDPSession(tab.page);
  const { origin } = new URL(url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.type(seven);
  await tab.shows("#banner", "its storage is full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await until(async () => (await tab.page.textContent("#banner")) === "");
  assert.equal(await (await site(t, url, { context })).edited(), seven);
});

test("Save keeps the whole project again after the browser's data is cleared", async (t) => {
  const { url } = await serveSite(t);
  const context = await newWindow();
  const tab = await site(t, `${url}?open=lab-hanoi`, { context });
  await tab.type(seven);
  const session = await context.newCDPSession(tab.page);
  await session.send("Storage.clearDataForOrigin", {
    origin: new URL(url).origin,
    storageTypes: "all",
  });
  await tab.press("Control+s");
  await tab.shows("#status", "Saved.");
  const files = await (await site(t, url, { context })).files();
  assert.equal(files["starter.asm"], seven);
  assert.ok(files["grade.ini"]);
});
