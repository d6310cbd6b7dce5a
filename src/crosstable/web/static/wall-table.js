// One table on the wall: the drawing of its game, and its players.

import { fill, html } from "./dom.js";
import { drawingFor } from "./drawing.js";
import { badge, nameAndBadges, ordinal, points } from "./players.js";
import { moversOf, placesOf, seatScore, seatToken, sideOf } from "./seats.js";

/** @import { Game, View } from "./drawing.js" */
/**
 * The `result` of a heat is its places.
 * @typedef {{name: string, kind: string, points: number | null}} Player
 * @typedef {{table: number | string, match: string | null, variation: string, game: number, games: number,
 *   players: Player[], view: View | null, result: string | (number | null)[] | null, corrected?: boolean}} Table
 */

export class WallTable {
  #title = html("div", { class: "mini-title" });
  #seats;

  /** Two players sit either side of the drawing, and more sit below it. @param {Game} game @param {Table} table */
  constructor(game, { players }) {
    this.game = game;
    this.drawing = drawingFor(game);
    this.#seats = players.map(() => html("div"));
    const [first, second] = this.#seats;
    const seated =
      players.length === 2
        ? [first, this.drawing.element, second]
        : [this.drawing.element, html("div", { class: "mini-seats" }, ...this.#seats)];
    this.element = html("a", { class: "card mini" }, this.#title, ...seated);
  }

  /** @param {Table} table @param {import("./watch.js").Stage} stage */
  show(table, { status, isFinal }) {
    const [{ game }, { view, result }] = [this, table];
    if (table.match) this.element.setAttribute("href", `/matches/${table.match}`);
    if (view) this.drawing.show(view);
    const number = isFinal ? "The final" : table.table;
    const title = `${number} · ${game.title}${table.games > 1 ? ` · ${table.game}/2` : ""}`;
    const state = html("span", { class: "mini-state tight", title: view?.verdict }, stateOf(table, game));
    fill(this.#title, html("span", { class: "clipped" }, title), state);
    const movers = view && table.match && status !== "cancelled" ? moversOf(view) : [];
    const places = Array.isArray(result) ? result : view && placesOf(view);
    table.players.forEach((player, seat) => {
      const isMover = movers.includes(seat);
      this.#seats[seat].className = `who ${seat === winnerOf(table) ? "winner" : isMover ? "to-move" : ""}`;
      const [name, kind, absence] = nameAndBadges({ ...player, present: view?.seats?.[seat].present });
      const place = places?.[seat];
      fill(
        this.#seats[seat],
        place ? html("strong", {}, ordinal(place)) : seatToken(game, seat),
        html("div", { class: "name-first" }, name, kind),
        view?.out?.includes(seat) ? badge("out", "bad") : player.kind !== "house" && absence,
        isMover && html("span", { class: "spoken" }, "to move"),
        // Two numbers by one name would be mixed up, and the standings have the points.
        (view && seatScore(view, seat)) ||
          (table.players.length === 2 &&
            player.points !== null &&
            html("span", { class: "clock" }, points(player.points))),
      );
    });
  }
}

/** The seat that won the round or, until that is decided, the game on show. @param {Table} table */
function winnerOf({ result, game, view }) {
  if (Array.isArray(result)) {
    // The game itself may have been won by a stand-in, which has no place.
    return result.filter((place) => place === 1).length === 1 ? result.indexOf(1) : null;
  }
  if (!result) return view?.outcome?.winner ?? null;
  if (!result.includes("wins")) return null;
  // A result names the sides of the first game, and the second game swaps them.
  return result.startsWith("first") === (game === 1) ? 0 : 1;
}

/** @param {Table} table @param {Game} game */
function stateOf(table, game) {
  const { result, view } = table;
  if (table.corrected) return "corrected";
  if (typeof result === "string" && result.includes("forfeit")) return "forfeit";
  if (!view?.outcome) {
    if (view?.paused) return "paused";
    // Beside its name, this would leave the name no room.
    return view?.seats?.some((seat) => seat.kind === "house" && !seat.present) ? "getting ready" : "";
  }
  if (view.outcome.reason === "cancelled" && !result) return "cancelled";
  if (table.players.length !== 2 || Array.isArray(result)) return "finished";
  // The board is only the round's last game, which may have gone another way.
  const ofRound = result && table.games > 1;
  const winner = winnerOf(table);
  if (winner === null) return ofRound ? "round drawn" : "draw";
  return `${sideOf(game, winner) ?? ordinal(winner + 1)} wins${ofRound ? " the round" : ""}`;
}
