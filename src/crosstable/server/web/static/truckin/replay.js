// A finished game of Truckin', played back or scrubbed. This also runs inside the downloaded file.

import { byId, fieldById, fill, pageData } from "../dom.js";
import { Display } from "./display.js";
import { patched } from "./values.js";

/** @type {{game: import("./values.js").RoadGame, frames: {changes: object, events: import("./values.js").RoadEvent[]}[]}} */
const { game, frames } = pageData();
const display = new Display(game);
const slider = fieldById("step");
/** @type {import("./values.js").RoadView[]} */
const views = [];
for (const frame of frames) {
  views.push(patched(views.at(-1), frame.changes));
  display.chart.note(views[views.length - 1]);
}
const last = frames.length - 1;
let shown = last;
let timer = 0;

/** @param {number} wanted */
function showStep(wanted) {
  const step = Math.max(0, Math.min(last, wanted));
  const follows = step === shown + 1;
  shown = step;
  slider.value = String(step);
  display.show(views[step], follows ? frames[step].events : []);
  if (!follows) fill(byId("log"));
  display.tell(
    frames.slice(follows ? step : Math.max(0, step - 60), step + 1).flatMap((frame) => frame.events),
  );
  document
    .getElementById("save-link")
    ?.setAttribute("href", `${byId("save-link").dataset.path}?at=${views[step].game.clock}`);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing && shown < last ? setTimeout(advance, 1000 * Number(fieldById("speed").value)) : 0;
  fill(byId("play"), timer ? "Pause" : "Play");
}

function advance() {
  showStep(shown + 1);
  setPlaying(true);
}

/** @param {number} step */
function jump(step) {
  setPlaying(false);
  showStep(step);
}

byId("play").addEventListener("click", () => {
  if (shown === last) showStep(0);
  setPlaying(!timer);
});
byId("back").addEventListener("click", () => jump(shown - 1));
byId("forward").addEventListener("click", () => jump(shown + 1));
slider.max = String(last);
slider.addEventListener("input", () => jump(Number(slider.value)));
addEventListener("resize", () => display.resize());
showStep(last);
