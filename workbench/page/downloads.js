// The links that download the cycles in view, and the run's report.
import { byId } from "./dom.js";
import { download, transport } from "./transport.js";

/** @type {(firstCycle: () => number, say: (text: string, alarm: boolean) => void) => void} */
export function makeDownloads(firstCycle, say) {
  for (const link of byId("downloads").querySelectorAll("a")) {
    link.onclick = (event) => {
      event.preventDefault();
      transport.ask(link.dataset.route ?? "", String(firstCycle())).then(
        (bytes) => download(link.download, bytes),
        (error) => say(`Not downloaded: ${error.message}.`, true),
      );
    };
  }
}
