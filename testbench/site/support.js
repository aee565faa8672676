// What the site's tests share. They need `./dev site` and `./dev build` first.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openTab, sourcePath } from "../page/support.js";

export const folder = process.env.MIPSOC_SITE ?? sourcePath("build/site");
export const onDisk = pathToFileURL(join(folder, "index.html")).href;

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

export const site = (test, url, options) => openTab(test, { url }, options);

/** Speaks to the page's engine, as the page does. */
export function engineOf(page) {
  const ask = (route, request, files = {}) =>
    page.evaluate(
      async ([route, body, files]) => {
        const entries = Object.entries(files).map(([path, text]) => [
          path,
          Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
        ]);
        const { bytes, error } = await globalThis.mipsoc.engine.ask(route, body, new Map(entries));
        if (error) throw new Error(error);
        return new TextDecoder().decode(bytes);
      },
      [route, JSON.stringify(request), files],
    );
  const send = async (command) => JSON.parse(await ask("command", { ...command, revision: 1 }));
  return {
    send,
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
