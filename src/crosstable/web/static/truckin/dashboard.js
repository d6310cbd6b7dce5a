// What the cab tells its driver: the truck's cash, fuel and cargo, what befell it, and the server's advice.

import { byId, fill, html, say } from "../dom.js";
import { cargoOf, rangeOf, towNote } from "./gauges.js";
import { counted, dollars, iconOf } from "./values.js";

/** @import { Advice, RoadEvent, RoadGame, RoadView, Truck } from "./values.js" */

const MISHAPS = ["robbery", "toll", "break_cargo", "spoil_cargo", "turn_missed"];

/** @param {RoadGame} game @param {RoadView} view @param {Truck} truck */
export function showDashboard(game, view, truck) {
  const driving = truck.status === "driving";
  byId("dashboard").hidden = byId("hold").hidden = !driving;
  if (!driving) return;
  fill(
    byId("dashboard"),
    html("strong", {}, dollars(truck.cash)),
    html("span", {}, `at stop ${truck.stop}${towNote(view, truck)}`),
    html("span", {}, `${iconOf("Gasoline")} fuel for ${counted(rangeOf(game, truck), "stop")}`),
  );
  fill(byId("hold"), ...cargoOf(game, view, truck, true));
}

/** Adds to what has gone wrong since the driver's last request. @param {RoadEvent[]} events Those of the driver's own truck. */
export function tellMishaps(events) {
  for (const { type, reason, text } of events)
    if (MISHAPS.includes(type) || (type === "move_made" && reason && reason !== "AlreadyThere"))
      byId("mishaps").append(html("span", {}, `${text} `));
}

export const forgetMishaps = () => fill(byId("mishaps"));

/** @param {Advice | null} advice @param {boolean} withLabel False if a button of its own says what to do. */
export function showAdvice(advice, withLabel = true) {
  const label = advice && withLabel && html("strong", {}, `${advice.label}. `);
  fill(byId("advice"), label, advice?.text);
  say(byId("warning"), advice?.warning ?? "");
  say(byId("alices"), advice?.alices ? `${iconOf("alices")} ${advice.alices}` : "");
  const deals = (advice?.deals ?? []).map(({ goods, text }) => html("li", {}, `${iconOf(goods)} ${text}`));
  fill(byId("deal-list"), ...deals);
  byId("deals").hidden = !deals.length;
}
