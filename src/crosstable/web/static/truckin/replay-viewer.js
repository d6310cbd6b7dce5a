// A finished game of Truckin', played back or scrubbed. This also runs inside files that have no server.

import { byId, fieldById, fill } from "../dom.js";
import { Display } from "./display.js";
import { viewsOf } from "./values.js";

/** @import { RoadEvent, RoadGame } from "./values.js" */
/** @typedef {{changes: object, events: RoadEvent[], printed?: string}} Frame */

let timer = 0;

/** What the commentary says of a step. @param {Frame} frame */
const told = ({ events, printed }) =>
  printed ? [/** @type {RoadEvent} */ ({ type: "printed", text: printed }), ...events] : events;

/** Takes the place of any replay that the page was showing. @param {{game: RoadGame, frames: Frame[]}} replay */
export function showReplay({ game, frames }) {
  const display = new Display(game);
  const slider = fieldById("step");
  const views = viewsOf(frames);
  for (const view of views) display.chart.note(view);
  const last = frames.length - 1;
  let shown = last;

  /** @param {number} wanted */
  function showStep(wanted) {
    const step = Math.max(0, Math.min(last, wanted));
    const follows = step === shown + 1;
    shown = step;
    slider.value = String(step);
    display.show(views[step], follows ? frames[step].events : []);
    if (!follows) fill(byId("log"));
    display.tell(frames.slice(follows ? step : Math.max(0, step - 60), step + 1).flatMap(told));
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

  byId("play").onclick = () => {
    if (shown === last) showStep(0);
    setPlaying(!timer);
  };
  byId("back").onclick = () => jump(shown - 1);
  byId("forward").onclick = () => jump(shown + 1);
  slider.max = String(last);
  slider.oninput = () => jump(Number(slider.value));
  window.onresize = () => display.resize();
  jump(last);
}
