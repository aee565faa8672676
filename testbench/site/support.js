// What the site's tests share. They need `./dev site` and `./dev build` first.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { downloaded, openTab, sourcePath } from "../page/support.js";

export const folder = process.env.MIPSOC_SITE ?? sourcePath("build/site");
export const onDisk = pathToFileURL(join(folder, "index.html")).href;

/** It writes all over 4 MB of memory, and prints. */
export const endlessLoop = `lui $t1, 0x1000
x: addiu $a0, $a0, 4100
and $t0, $a0, 0x3ffffc
addu $t0, $t0, $t1
sw $a0, ($t0)
li $v0, 1
syscall
j x
`;

/** A server that sends nothing but the files and their types, from a folder below its root. */
export async function serveSite(test) {
  const asked = [];
  const server = createServer(({ method, url }, response) => {
    asked.push(`${method} ${url}`);
    const script = url === "/course/offline.js";
    response.setHeader("Content-Type", script ? "text/javascript" : "text/html");
    response.end(readFileSync(join(folder, script ? "offline.js" : "index.html")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close(), server.closeAllConnections());
  test.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/course/`, asked, stop };
}

const settled = "body.is-ready[aria-busy=false]:not(:has(dialog[aria-busy=true]))";

/** A tab of the site. `reply()` gives the answer to a prompt. */
export async function site(test, url, options) {
  const tab = await openTab(test, { url }, { ...options, settled });
  const { page, settle } = tab;
  const button = (name) => `role=button[name="${name}"]`;
  /** Something that loads the page again. */
  const leadsOn = (action) => Promise.all([page.waitForEvent("load"), action()]).then(settle);
  const choose = async (label, paths) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.click(button(label)),
    ]);
    await chooser.setFiles(paths);
  };
  return {
    ...tab,
    leadsOn,
    choose,
    push: (name) => tab.click(button(name)),
    type: (text) => tab.retype(text).then(settle),
    pick: (label, paths) => leadsOn(() => choose(label, paths)),
    download: (name) => downloaded(page, button(name)),
    /** As Download all gives them. */
    async files() {
      await page.click("#show-files");
      const files = unzipSync(await downloaded(page, button("Download all")));
      await page.keyboard.press("Escape");
      return Object.fromEntries(
        Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString("latin1")]),
      );
    },
  };
}

/** Speaks to the page's engine, as the page does. */
export function engineOf(page) {
  const ask = (route, request, files = {}) =>
    page.evaluate(
      async ([route, body, files]) => {
        const entries = Object.entries(files).map(([path, text]) => [
          path,
          Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
        ]);
        const { bytes } = await globalThis.mipsoc.engine.ask(route, body, new Map(entries));
        return new TextDecoder().decode(bytes);
      },
      [route, JSON.stringify(request), files],
    );
  const send = async (command) => JSON.parse(await ask("command", { ...command, revision: 1 }));
  return {
    send,
    /** In bytes. */
    memory: () =>
      page.evaluate(async () => (await globalThis.mipsoc.engine.ask("files", "")).memory),
    /** `words` are options of `mipsoc run`. Each file is given by its path on this computer. */
    async open(source, paths, words) {
      const files = Object.fromEntries(
        paths.map((path) => [path.replace(/.*\//, ""), readFileSync(path, "latin1")]),
      );
      files["mipsoc.ini"] = words.join(" ").replace(/ ?--(\S+) (\S+)/g, "$1 = $2\n");
      await ask("open", { sources: [source] }, files);
    },
    async runToEnd() {
      let answer = await send({ name: "run", goal: "end" });
      while (answer.state === "under way") answer = await send({ name: "continue" });
      return answer.view;
    },
  };
}
