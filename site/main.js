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
import { isSource, isSpareText, withLinkedSources } from "./project.js";
import "./site.css";

/** @import { SourceDocument } from "../workbench/page/documents.js" */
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
  /** @type {HTMLElement | undefined} there too, while another tab's changes are not taken */
  offer;

  /**
   * @param {Engine} engine
   * @param {Work} work
   */
  constructor(engine, work) {
    this.work = work;
    this.bridge = new Bridge(engine, work, () => this.offerNewRun());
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
      this.offer?.remove();
      await (this.workbench ? this.workbench.takeNewSession() : this.startWorkbench());
    } catch (error) {
      trouble = `The program cannot start: ${error instanceof Error ? error.message : error}`;
    }
    this.complaint?.remove();
    if (trouble) this.complaint = this.banner.tell(trouble);
    return trouble;
  }

  startWorkbench() {
    this.workbench = startWorkbench();
    this.workbench.editor.aboutUnused = (file) => this.offerToUse(file);
    return this.workbench.started;
  }

  /** It is not forced, as the two tabs may be there to compare two machines. */
  offerNewRun() {
    this.offer?.remove();
    this.offer = this.banner.tell(
      "Another tab has changed the settings, or which files are assembled. This run is as it was.",
      this.changer("Restart with those", () => ({})),
    );
  }

  /** @param {SourceDocument} file */
  offerToUse({ name, label }) {
    if (!isSource(name)) return [];
    const { project } = this.work;
    const instead = () => ({ sources: withLinkedSources(project.files, name) });
    const asWell = () => ({ sources: [...new Set([...project.sources, name])] });
    const buttons = [
      this.changer("Make it the program", instead),
      " ",
      this.changer("Add it", asWell),
    ];
    return [html("p", {}, `${label} is not part of the program. `, ...buttons)];
  }

  /** A button that starts a new run. @type {(label: string, details: () => Details) => HTMLElement} */
  changer(label, details) {
    const button = html("button", {}, label);
    button.onclick = () => this.workbench?.busyWith(this.change(new Map(), details()));
    return button;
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
