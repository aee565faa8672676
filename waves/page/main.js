// The page is a report if it carries data, and otherwise the workbench.
import { makeShortcuts } from "./controls.js";
import { byId } from "./dom.js";
import { startReport } from "./report.js";
import { Workbench } from "./workbench.js";

const data = JSON.parse(byId("data").textContent ?? "");
if (data) startReport(data);
else new Workbench();
makeShortcuts();
