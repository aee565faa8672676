// A lab's handout, and its tests.
import { strFromU8 } from "fflate";
import { html } from "../workbench/page/dom.js";
import { Engine } from "./engine.js";
import { makeDialog } from "./files_dialog.js";
import { specFile } from "./project.js";

/** @import { EngineCode } from "./engine.js" */
/** @import { Work } from "./shelf.js" */

/** @type {(work: Work, code: EngineCode, catchUp: () => Promise<unknown>) => void} */
export function makeLabButtons({ project }, code, catchUp) {
  const handout = project.files.get("README.md");
  if (handout) {
    const { button, dialog, body } = makeDialog("handout", "Handout");
    body.append(html("pre", {}, strFromU8(handout)));
    button.onclick = () => dialog.showModal();
  }
  if (!project.files.has(specFile)) return;

  const { button, dialog, body } = makeDialog("tests", "Tests");
  const results = html("pre", { id: "test-results", role: "status" });
  body.append(
    results,
    html("p", { class: "dim" }, "The marking may use more tests, and other data."),
  );
  button.onclick = async () => {
    results.textContent = "Running the tests…";
    dialog.showModal();
    const engine = new Engine(code);
    dialog.onclose = () => engine.end("Stopped.");
    await catchUp();
    const { bytes, error } = await engine.askAbout("tests", project, specFile);
    if (!engine.ended)
      results.textContent = bytes ? strFromU8(bytes) : `The tests cannot run: ${error}`;
    engine.end("Done.");
  };
}
