// The wall of a competition: a race of bars for each heat, or the whole road when there is only one.

import { byId, fill, html } from "../dom.js";
import { nameAndBadges } from "../players.js";
import { showPodium, showStandings } from "../standings.js";
import { fitHeats } from "../wall-fit.js";
import { watch } from "../watch.js";
import { RoadTable } from "./table.js";
import { colourOf, dollars, roughDollars, trucksOf } from "./values.js";

/**
 * @typedef {{table: number, match: string | null, players: {name: string, kind: string}[],
 *   view: import("./values.js").RoadView | null, result: (number | null)[] | null}} Heat
 */

const road = new RoadTable((message) => link.send(message));
/** @type {Map<number, HTMLElement>} */
const cards = new Map();
let isFinal = false;

const link = watch((message, status) => {
  if (message.type === "welcome") road.open("");
  road.receive(message);
  if (message.type === "tournament") isFinal = message.round === message.rounds;
  if (message.type !== "wall") return;
  if (message.whole) {
    cards.clear();
    for (const heat of message.tables) cards.set(heat.table, html("a", { class: "card heat" }));
    fill(byId("tables"), ...cards.values());
    byId("final").hidden = status !== "finished";
    showPodium(message.standings, () => "");
  }
  for (const heat of message.tables) {
    showRoad(cards.size === 1 && status !== "finished" ? heat.match : null);
    showHeat(heat);
  }
  if (message.whole) fitHeats();
  if (!message.standings) return;
  byId("by-the-final").hidden = !message.standings[0]?.final_place;
  showStandings(message.standings, (row) => roughDollars(row.cash));
});

/** @param {string | null} match */
function showRoad(match) {
  byId("tables").hidden = Boolean(match);
  if (!match) road.close();
  else if (match !== road.match) {
    road.open(match);
    road.catchUp();
  }
}

/** @param {Heat} heat */
function showHeat({ table, match, players, view, result }) {
  const card = /** @type {HTMLElement} */ (cards.get(table));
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
  const title = isFinal ? "The final" : `Heat ${table}`;
  fill(
    card,
    html("div", { class: "time" }, title, ...(view && !result ? timeLeft(view) : [])),
    ...order.map((seat) => lanes[seat]),
  );
}

/** @param {import("./values.js").RoadView} view */
function timeLeft({ game: { clock, time_left: left }, paused }) {
  return [
    html("progress", { value: clock, max: clock + left, "aria-label": "Time used" }),
    html("span", { class: "soft" }, paused ? "paused" : `${left} ${left === 1 ? "tick" : "ticks"} left`),
  ];
}

addEventListener("resize", fitHeats);
