// A lab's handout, and its tests.
import { strFromU8 } from "fflate";
import { html } from "../workbench/page/dom.js";
import { Dialog } from "./dialog.js";
import { Engine } from "./engine.js";
import { specFile, textOf } from "./project.js";

/** @import { EngineCode } from "./engine.js" */
/** @import { Host } from "./files_dialog.js" */

const handoutFile = "README.md";

const aboutCommands =
  "The commands are for an installed mipsoc. Here, Run and the panels show the same, Settings " +
  "under Files takes their options, and Tests stands for grade.";

/** Each button is there while the project has its file. @type {(host: Host, code: EngineCode) => void} */
export function makeLabButtons({ work, catchUp }, code) {
  const { project } = work;
  const handout = new Dialog("handout", "Handout", () => {
    const text = textOf(project.files, handoutFile);
    handout.say(/^ +(.*\| )?(\.\/dev|mipsoc) /m.test(text) ? aboutCommands : "");
    handout.redraw(html("pre", {}, text));
    handout.show();
  });

  // The tests have an engine of their own, which closing the dialog stops.
  const tests = new Dialog("tests", "Tests", async () => {
    const results = html("pre", { id: "test-results", role: "status" }, "Running the tests…");
    tests.redraw(
      results,
      html("p", { class: "dim" }, "The marking may use more tests, and other data."),
    );
    tests.show();
    const engine = new Engine(code);
    tests.element.onclose = () => engine.end("they were stopped");
    await catchUp();
    results.textContent = await engine
      .ask("tests", JSON.stringify({ sources: project.sources }), project.files)
      .then(
        ({ bytes }) => strFromU8(bytes),
        (error) => `The tests cannot run: ${error.message}`,
      );
    engine.end("they are done");
  });

  const offer = () => {
    handout.opener.hidden = !project.files.has(handoutFile);
    tests.opener.hidden = !project.files.has(specFile);
  };
  work.addEventListener("change", offer);
  offer();
}
