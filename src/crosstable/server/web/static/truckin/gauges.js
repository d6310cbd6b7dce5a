// A truck's card: its cash, its fuel and its cargo.

import { html } from "../dom.js";
import { badge, nameAndBadges } from "../players.js";
import { colourOf, dollars, iconOf } from "./values.js";

/** @import { RoadGame, RoadView, Truck } from "./values.js" */

/** @param {string} label @param {number} value @param {number} max */
const meter = (label, value, max) =>
  html("label", { title: `${value} of ${max}` }, label, html("meter", { value, max }));

/** @param {RoadGame} game @param {RoadView} view @param {Truck} truck */
function notes(game, view, truck) {
  if (truck.status !== "driving")
    return [truck.status === "removed" ? "out of the game" : "choosing a truck"];
  const lots = truck.cargo.map((name) => {
    const { goods, quantity, status } = view.lots[name];
    const words = `${iconOf(goods)} ${quantity} ${status === "sound" ? "" : `${status} `}${game.goods[goods].plural}`;
    return html("span", { class: status !== "sound" && "ruined" }, words);
  });
  const tow =
    truck.towed_at !== undefined &&
    !view.outcome &&
    `At Alice's; towed in ${Math.max(0, truck.towed_at - view.game.clock)}`;
  return [tow && html("strong", {}, tow), ...lots, !lots.length && html("span", {}, "empty")];
}

/** @param {RoadGame} game @param {RoadView} view @param {Truck} truck @param {boolean} own */
export function gauges(game, view, truck, own) {
  const [model, seat] = [game.truck_types[truck.truck_type], view.seats?.[truck.seat]];
  const place = view.outcome?.places[truck.seat];
  return html(
    "div",
    { class: `gauges ${colourOf(truck.seat)} ${place === 1 ? "winner" : ""} ${truck.status}` },
    html(
      "div",
      { class: "who" },
      place !== undefined && html("strong", {}, `${place}.`),
      ...nameAndBadges({
        name: truck.driver,
        kind: seat?.kind ?? "person",
        present: own || seat?.present !== false || truck.status === "removed",
      }),
      own && badge("you"),
      html("span", { class: "clock cash" }, dollars(truck.cash)),
    ),
    html(
      "div",
      { class: "meters" },
      meter("Fuel", truck.fuel, model.tank),
      meter("Weight", truck.weight, model.max_weight),
      meter("Volume", truck.volume, model.max_volume),
    ),
    html("p", { class: "cargo clipped" }, ...notes(game, view, truck)),
  );
}
