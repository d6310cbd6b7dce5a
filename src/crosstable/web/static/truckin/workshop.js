// The workshop's page for Truckin'. A browser cannot run a trucker, so Run tries it in the hall's sandbox.

import { call } from "../api.js";
import { byId, fieldById, fill } from "../dom.js";
import { chosenOpponent, showStatus } from "../workshop/jobs.js";
import { openWorkshop } from "../workshop/opening.js";
import { showProblem } from "../workshop/problem.js";
import { showReplay } from "./replay-viewer.js";

const jobs = await openWorkshop();
const { data, project } = jobs;

/** @param {AbortSignal} signal */
async function tryInTheHall(signal) {
  const [entry, opponent] = [project.bot, chosenOpponent().name];
  showStatus(`The hall is checking ${entry}, and playing it against ${opponent}.`, "busy");
  const trial = { game: data.key, assignment: data.assignment, entry, opponent };
  const files = Object.fromEntries(project.texts);
  const { report, traceback, replay } = await call("POST", "/api/trials", { ...trial, files });
  if (signal.aborted) return;
  fill(byId("findings"), report.text.trimEnd());
  byId("results").hidden = byId("table").hidden = false;
  showReplay(replay);
  const { problem } = report;
  showProblem(project, problem && { explanation: problem.explanation, detail: "", traceback });
  if (problem) showStatus("The check found a fault. What went wrong is under your code.", "error");
  else showStatus("The check found no faults. Here is one game.");
}

byId("run").onclick = () => jobs.do(tryInTheHall);
fieldById("run").disabled = !data.isMember;
if (data.isMember) showStatus("Press Run to see your trucker drive.");
