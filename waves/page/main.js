// The page is a report if it carries data.
import { makeShortcuts } from "./controls.js";
import { byId } from "./dom.js";
import { startReport } from "./report.js";

startReport(JSON.parse(byId("data").textContent ?? ""));
makeShortcuts();
