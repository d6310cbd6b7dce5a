// One heat on a wall, as a race of bars.

import { fill, html } from "../dom.js";
import { nameAndBadges } from "../players.js";
import { colourOf, dollars, timeLeft, trucksOf } from "./values.js";

/**
 * @typedef {{match: string | null, players: {name: string, kind: string}[],
 *   view: import("./values.js").RoadView | null, result: (number | null)[] | null}} Heat
 */

/** @param {HTMLElement} card @param {string} title @param {Heat} heat */
export function showHeat(card, title, { match, players, view, result }) {
  if (match) card.setAttribute("href", `/matches/${match}`);
  const trucks = view ? trucksOf(view) : [];
  const max = Math.max(1, ...trucks.map((truck) => truck.cash));
  const lanes = players.map((player, seat) => {
    const truck = trucks[seat];
    const cash = truck?.status === "removed" ? "out" : truck && dollars(truck.cash);
    return html(
      "div",
      { class: `lane ${colourOf(seat)} ${result?.[seat] === 1 ? "winner" : ""}` },
      html(
        "div",
        { class: "who" },
        result && html("strong", {}, `${result[seat] ?? "–"}.`),
        html("div", { class: "who name-first" }, ...nameAndBadges(player)),
        html("span", { class: "clock" }, cash),
      ),
      html(
        "div",
        { class: "meters", "aria-hidden": "true" },
        html("meter", { max, value: truck?.status === "driving" ? truck.cash : 0 }),
      ),
    );
  });
  const place = (/** @type {number} */ seat) => result?.[seat] ?? players.length + 1;
  const order = [...players.keys()].sort((one, other) => place(one) - place(other));
  fill(
    card,
    html("div", { class: "time" }, title, ...(view && !result ? clockOf(view) : [])),
    ...order.map((seat) => lanes[seat]),
  );
}

/** @param {import("./values.js").RoadView} view */
function clockOf(view) {
  const { clock, time_left: left } = view.game;
  return [
    html("progress", { value: clock, max: clock + left, "aria-label": "Time used" }),
    html("span", { class: "soft" }, view.paused ? "paused" : timeLeft(view)),
  ];
}
