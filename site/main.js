// The workbench's page, with its engine in a worker and its files in the browser.
import { byId, html } from "../workbench/page/dom.js";
import { startWorkbench } from "../workbench/page/start.js";
import { transport } from "../workbench/page/transport.js";
import { findWork, followWork, queryOf, startAfresh } from "./address.js";
import { Banner } from "./banner.js";
import { Bridge } from "./bridge.js";
import { Engine } from "./engine.js";
import { FilesDialog } from "./files_dialog.js";
import { makeLabButtons } from "./lab.js";
import { OpenDialog } from "./open_dialog.js";
import { isSpareText } from "./project.js";
import "./site.css";

/** @import { Workbench } from "../workbench/page/workbench.js" */
/** @import { Example } from "./address.js" */
/** @import { EngineCode } from "./engine.js" */
/** @import { Changes } from "./project.js" */
/** @import { Details, Work } from "./work.js" */

/** @type {EngineCode & {examples: Example[]}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** The Host of the dialogs. */
class Site {
  /** @type {Workbench | undefined} once there is a program that can start */
  workbench;
  /** @type {HTMLElement | undefined} in the banner, about the latest start */
  complaint;

  /**
   * @param {Engine} engine
   * @param {Work} work
   */
  constructor(engine, work) {
    this.work = work;
    this.bridge = new Bridge(engine, work);
    this.banner = new Banner(work);
    transport.ask = this.bridge.ask;
  }

  catchUp = async () => this.workbench?.editor.documents.look();

  /** @type {(changes: Changes, details?: Details) => Promise<string>} */
  async change(changes, details) {
    this.workbench?.pause();
    await this.catchUp();
    await this.bridge.change(changes, details);
    return this.open();
  }

  /** @param {string} path */
  async edit(path) {
    await this.bridge.ask("offer", path);
    await this.catchUp();
    this.workbench?.editor.open(path);
  }

  /** @returns {Promise<string>} what stands in the way of the run */
  async open() {
    let trouble;
    try {
      const fault = await this.bridge.open();
      trouble = fault && `The program runs without its settings: ${fault}`;
      if (this.workbench) await this.workbench.takeNewSession();
      else await (this.workbench = startWorkbench()).started;
    } catch (error) {
      trouble = `The program cannot start: ${error instanceof Error ? error.message : error}`;
    }
    this.complaint?.remove();
    if (trouble) this.complaint = this.banner.tell(trouble);
    return trouble;
  }

  /** @param {string} address of the example or the link */
  offerFreshStart(address) {
    const afresh = html("button", {}, "Start afresh");
    afresh.onclick = async () => {
      await this.catchUp();
      await startAfresh(this.work, address).catch(({ message }) =>
        this.banner.tell(`Not done: ${message}.`),
      );
    };
    this.banner.tell("This is your own copy, with your changes.", afresh);
  }
}

/** For a copy of the page when there is no network, and room for the work when the disk runs low. */
async function askToStay(/** @type {Work} */ work) {
  await navigator.serviceWorker.register("offline.js").catch(() => {});
  while (!work.shelved)
    await new Promise((resolve) => work.addEventListener("change", resolve, { once: true }));
  await navigator.storage.persist();
}

async function start() {
  const engine = new Engine(data);
  Object.assign(globalThis, { mipsoc: { engine } }); // for the tests and the benchmark
  const { hash } = location;
  const reloaded = history.state === "visited";
  const { work, blank, ownCopy } = await findWork(data.examples);
  const { project } = work;
  followWork(work, blank ? "" : hash);
  addEventListener("beforeunload", (event) => work.allKept || event.preventDefault());

  const site = new Site(engine, work);
  document.querySelector("header > *")?.after(html("span", { id: "site-buttons" }));
  const open = new OpenDialog(work, data.examples);
  const files = new FilesDialog(site);
  Object.assign(files.dialog.opener, { title: "This project's files" }).dataset.key = "f";
  makeLabButtons(site, data);
  if (ownCopy && !reloaded) site.offerFreshStart(queryOf(work.id) + hash);
  for (const path of [...project.files.keys()].filter(isSpareText))
    site.banner.tell(
      `${path} has a text that could not be saved in its own file. It is under Files.`,
    );

  await engine.ask("files", "", project.files);
  const trouble = await site.open();
  const own = project.sources.at(-1) ?? "";
  const toBeWritten = project.files.get(own)?.length === 0 || /^starter\./.test(own);
  if (toBeWritten) site.workbench?.editor.open(own);
  if (!site.workbench) await files.show(trouble);
  else if (blank) await open.show();
  document.body.classList.add("is-ready");
  document.body.ariaBusy ??= "false";
  askToStay(work).catch(() => {});
}

start().catch((error) => {
  const needs = "It needs Chrome or Edge 112, Firefox 121, Safari 18.2, or a later one.";
  document.body.prepend(html("p", { class: "alarm" }, `mipsoc cannot start. ${needs} (${error})`));
});
