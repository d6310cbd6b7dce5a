// The wall of a competition: a race of bars for each heat, or the whole road when there is only one.

import { byId, html } from "../dom.js";
import { fitHeats } from "../wall-fit.js";
import { watch } from "../watch.js";
import { showHeat } from "./heat.js";
import { RoadTable } from "./table.js";

const road = new RoadTable((message) => link.send(message));
const link = watch({
  tileFor() {
    const element = html("a", { class: "card heat" });
    return {
      element,
      show: (heat, { isFinal }) => showHeat(element, isFinal ? "The final" : `Heat ${heat.table}`, heat),
    };
  },
  fit: fitHeats,
  receive(message, { status }) {
    if (message.type === "welcome") road.open("");
    road.receive(message);
    const isAlone = byId("tables").childElementCount === 1 && status !== "finished";
    if (message.type === "wall") for (const heat of message.tables) showRoad(isAlone ? heat.match : null);
  },
});

/** @param {string | null} match */
function showRoad(match) {
  byId("tables").hidden = Boolean(match);
  document.querySelector(".wall")?.classList.toggle("one-road", Boolean(match));
  if (!match) road.close();
  else if (match !== road.match) {
    road.open(match);
    road.catchUp();
  }
}
