// The workbench's page, with its engine in a worker and its files in the browser.
import { strFromU8, strToU8 } from "fflate";
import { byId, html } from "../workbench/page/dom.js";
import { startWorkbench } from "../workbench/page/start.js";
import { transport } from "../workbench/page/transport.js";
import { findWork, queryOf } from "./address.js";
import { Engine } from "./engine.js";
import { FilesDialog } from "./files_dialog.js";
import { makeLabButtons } from "./lab.js";
import { settingsFile, specFile } from "./project.js";
import { shelf } from "./shelf.js";
import "./site.css";

/** @import { Example } from "./address.js" */
/** @import { EngineCode } from "./engine.js" */
/** @import { Work } from "./shelf.js" */

/** @type {EngineCode & {examples: Example[]}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** The machine's options replace those in the file. @type {(text: string, changed: string[][]) => string} */
function withSettings(text, changed) {
  const keyOf = (/** @type {string} */ line) =>
    line.split("=")[0].trim().toLowerCase().replaceAll("_", "-");
  const others = text
    .split(/\r?\n/)
    .filter((line) => !changed.some(([key]) => key === keyOf(line)));
  const lines = changed.filter(([, value]) => value).map((pair) => pair.join(" = "));
  return `${[...others.filter(Boolean), ...lines].join("\n")}\n`;
}

/** @type {(engine: Engine, work: Work) => typeof transport.ask} */
const askingWorker = (engine, work) => async (route, body) => {
  const editing = route === "documents";
  const { bytes, error, changed } = await engine.ask(
    route,
    body,
    editing ? await work.look() : undefined,
  );
  if (!bytes) throw new Error(error);
  const name = editing || route === "command" ? JSON.parse(body).name : "";
  const answer = () => JSON.parse(strFromU8(bytes));
  if (name === "machine" && answer().settings) {
    const text = strFromU8(work.project.files.get(settingsFile) ?? strToU8(""));
    changed.set(settingsFile, strToU8(withSettings(text, answer().settings)));
  }
  if ((!editing && changed.size === 0) || (await work.keep(changed)) || name !== "save")
    return bytes;
  return strToU8(JSON.stringify({ ...answer(), errors: [`the browser refuses: ${work.trouble}`] }));
};

/** What the person must know stands over the page. @type {(work: Work) => (notice?: string) => void} */
function makeBanner(work) {
  const banner = html("div", { id: "banner", role: "alert" });
  document.querySelector("header")?.after(banner);
  let latest = "";
  const tell = (notice = "") => {
    latest = notice || latest;
    const close = html("button", {}, "OK");
    close.onclick = () => ((latest = ""), tell());
    const warning = `This browser will not keep your work: ${work.trouble}. Download it, under Files, before you leave.`;
    banner.replaceChildren(
      ...(work.trouble ? [html("p", { class: "alarm" }, warning)] : []),
      ...(latest ? [html("p", {}, `${latest} `, close)] : []),
    );
  };
  return (work.tell = tell);
}

async function start() {
  const engine = new Engine(data);
  const { work, notice, unchosen } = await findWork(data.examples);
  history.replaceState(null, "", queryOf(work.id) + (unchosen ? "" : location.hash));
  addEventListener("hashchange", () => location.reload());
  addEventListener("beforeunload", (event) => work.unkept.size > 0 && event.preventDefault());
  document.title = `${work.project.name} - mipsoc`;
  await shelf.get("").catch(() => (work.trouble = "it allows this page no storage"));
  const tell = makeBanner(work);
  tell(notice);

  transport.ask = askingWorker(engine, work);
  Object.assign(globalThis, { mipsoc: { engine } }); // for the tests and the benchmark
  const catchUp = () => transport.ask("documents", '{"name": "look"}').catch(() => {});
  const dialog = new FilesDialog(work, data.examples, catchUp);
  makeLabButtons(work, data, catchUp);

  const spec = work.project.files.has(specFile) ? specFile : undefined;
  const { error } = await engine.askAbout("open", work.project, spec);
  if (error) {
    document.body.setAttribute("aria-busy", "false");
    return dialog.show(`The program cannot start: ${error}`);
  }
  const workbench = startWorkbench();
  await workbench.started;
  const last = work.project.sources.at(-1) ?? "";
  if (spec || work.project.files.get(last)?.length === 0) workbench.editor.open(last);
  if (unchosen) await dialog.show();
  // This keeps a copy of the page, for when there is no network. A page on a disk needs none.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => {
  document.body.prepend(
    html("p", { class: "alarm" }, `mipsoc cannot run in this browser: ${error}`),
  );
});
