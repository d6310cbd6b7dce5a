// The workshop's page. Each action is a module that offers itself here, and does its work through `Jobs`.

import { byId } from "../dom.js";
import { offerGuide } from "./guide.js";
import { showStatus } from "./jobs.js";
import { openWorkshop } from "./opening.js";
import { offerPlay } from "./play.js";
import { offerRun } from "./run.js";
import { offerTest } from "./test.js";
import { Viewer } from "./viewer.js";

const jobs = await openWorkshop();
const viewer = new Viewer(jobs);
for (const offer of [offerRun, offerTest, offerPlay, offerGuide]) offer(jobs, viewer);

// In a game by hand, the table takes arrows and letters from the whole page.
for (const id of ["editor", "seat", "opponent"])
  byId(id).addEventListener("keydown", (event) => event.stopPropagation());

// A phone may pay for its data, so it waits for the first Run.
if (byId("small-screen").offsetHeight) showStatus("Press Run to see your bot play.");
else jobs.prepare();
