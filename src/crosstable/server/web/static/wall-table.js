// One table on the wall: its board between its two players.

import { Board } from "./board.js";
import { fill, html } from "./dom.js";
import { nameAndBadges, points } from "./players.js";
import { seatToken } from "./seats.js";

/** @import { Game, View } from "./board.js" */
/**
 * @typedef {{name: string, kind: string, points: number}} Player
 * @typedef {{table: number, match: string | null, variation: string, game: number, games: number,
 *   players: Player[], view: View, result: string | null, corrected: boolean}} Table
 */

export class WallTable {
  #title = html("div", { class: "mini-title" });
  #seats = [html("div"), html("div")];

  /** @param {Game} game */
  constructor(game) {
    this.board = new Board(game);
    this.element = html(
      "a",
      { class: "card mini" },
      this.#title,
      this.#seats[0],
      this.board.element,
      this.#seats[1],
    );
  }

  /** @param {Table} table @param {boolean} cancelled */
  show(table, cancelled) {
    const [{ game }, { view }] = [this.board, table];
    if (table.match) this.element.setAttribute("href", `/matches/${table.match}`);
    this.board.show(view);
    const title = `${table.table} · ${game.title}${table.games > 1 ? ` · ${table.game}/2` : ""}`;
    const state = html(
      "span",
      { class: "mini-state tight", title: view.verdict },
      stateOf(table, game, view),
    );
    fill(this.#title, html("span", { class: "clipped" }, title), state);
    const toMove = table.match && !cancelled ? view.to_move : null;
    table.players.forEach((player, seat) => {
      this.#seats[seat].className =
        `who ${seat === winnerOf(table) ? "winner" : seat === toMove ? "to-move" : ""}`;
      fill(
        this.#seats[seat],
        seatToken(game, seat),
        ...nameAndBadges({ ...player, present: view.seats?.[seat].present }),
        seat === toMove && html("span", { class: "spoken" }, "to move"),
        html("span", { class: "clock" }, points(player.points)),
      );
    });
  }
}

/** The seat that won the round or, until that is decided, the game on show. @param {Table} table */
function winnerOf({ result, game, view }) {
  if (!result) return view.outcome?.winner ?? null;
  if (!result.includes("wins")) return null;
  // A result names the sides of the first game, and the second game swaps them.
  return result.startsWith("first") === (game === 1) ? 0 : 1;
}

/** @param {Table} table @param {Game} game @param {View} view */
function stateOf(table, game, view) {
  if (table.corrected) return "corrected";
  if (table.result?.includes("forfeit")) return "forfeit";
  if (!view.outcome) return view.paused ? "paused" : view.scores.join(" : ");
  const winner = winnerOf(table);
  if (view.outcome.reason === "cancelled" && !table.result) return "cancelled";
  // The board is only the round's last game, which may have gone another way.
  const ofRound = table.result && table.games > 1;
  if (winner === null) return ofRound ? "round drawn" : "draw";
  return `${game.marks?.[winner].toUpperCase() ?? ["1st", "2nd"][winner]} wins${ofRound ? " the round" : ""}`;
}
