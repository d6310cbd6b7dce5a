// A truck's card: its cash, its fuel and its cargo.

import { html } from "../dom.js";
import { badge, nameAndBadges } from "../players.js";
import { colourOf, counted, dollars, iconOf } from "./values.js";

/** @import { RoadGame, RoadView, Truck } from "./values.js" */

/** @param {string} label @param {number} value @param {number} max */
const meter = (label, value, max) =>
  html("label", { title: `${value} of ${max}` }, label, html("meter", { value, max }));

/** How many stops its fuel lasts. @param {RoadGame} game @param {Truck} truck */
export const rangeOf = (game, truck) =>
  Math.floor(truck.fuel / game.truck_types[truck.truck_type].fuel_per_stop);

/** @param {RoadGame} game @param {RoadView} view @param {Truck} truck @param {boolean} withRisks */
export function cargoOf(game, view, truck, withRisks) {
  const lots = truck.cargo.map((name) => {
    const { goods, quantity, status, fragility, lifetime } = view.lots[name];
    const sound = status === "sound";
    const words = `${iconOf(goods)} ${sound ? "" : `${status} `}${game.goods[goods].plural} × ${quantity}`;
    const spoils =
      lifetime && `spoils in ${counted(lifetime, game.time_unit === "round" ? "round" : "move")}`;
    const risks = sound && withRisks ? [fragility && "fragile", spoils].filter(Boolean).join(", ") : "";
    return html("span", { class: !sound && "ruined" }, words, risks && html("em", {}, ` (${risks})`));
  });
  return lots.length ? lots : [html("span", { class: "soft" }, "no cargo")];
}

/** Words to follow a truck's whereabouts, if it would be towed before the end. @param {RoadView} view @param {Truck} truck */
export function towNote({ game }, { towed_at: towedAt }) {
  const grace = towedAt === undefined ? game.time_left : Math.max(0, towedAt - game.clock);
  return grace < game.time_left ? `; towed in ${grace}` : "";
}

/** @param {RoadGame} game @param {RoadView} view @param {Truck} truck */
function notes(game, view, truck) {
  if (truck.status !== "driving")
    return [truck.status === "removed" ? "out of the game" : "choosing a truck"];
  const atAlices = truck.towed_at !== undefined && `At Alice's${towNote(view, truck)}`;
  const note = atAlices || (!rangeOf(game, truck) && "Out of fuel");
  return [note && html("strong", {}, note), ...cargoOf(game, view, truck, false)];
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
        present: own || seat?.present !== false || truck.status === "removed" || Boolean(view.outcome),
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
    html("p", { class: "cargo" }, ...notes(game, view, truck)),
  );
}
