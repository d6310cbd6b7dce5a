// The players at a table.

import { drawMark } from "./board.js";
import { html, svg } from "./dom.js";

/** @import { Game, View } from "./board.js" */

/** @param {{name: string, kind: string}} player */
export const nameAndKind = ({ name, kind }) => [
  html("bdi", { class: "clipped", title: name }, name),
  kind !== "person" && html("span", { class: "badge" }, kind === "house" ? "house bot" : "bot"),
];

/** A seat's mark, or its place in the order of play where marks are shared. @param {Game} game @param {number} seat */
export function seatToken(game, seat) {
  const symbol = game.marks?.[seat] ?? String(seat + 1);
  const label = game.marks ? symbol.toUpperCase() : `Player ${symbol}`;
  return svg(
    "svg",
    { class: "token", viewBox: "10 10 80 80", role: "img", "aria-label": label },
    drawMark(symbol),
  );
}

/** @param {View} view @param {number} seat */
const seatClass = (view, seat) =>
  view.to_move === seat ? "to-move" : view.outcome?.winner === seat ? "winner" : "";

/** @param {Game} game @param {View} view @param {number | null} own */
export function seatCards(game, view, own) {
  return view.seats.map((player, seat) => {
    const [name, kind] = nameAndKind(player);
    return html(
      "div",
      { class: `seat ${seatClass(view, seat)}` },
      html("strong", { class: "who" }, seatToken(game, seat), name),
      html(
        "div",
        { class: "who" },
        kind || html("span", { class: "badge" }, seat === own ? "you" : "person"),
        !player.present && html("span", { class: "badge bad" }, "away"),
        html("span", { class: "clock" }, view.outcome?.winner === seat ? "wins" : "\u00a0"),
      ),
      view.scores.length > 0 && html("strong", {}, `score ${view.scores[seat]}`),
    );
  });
}
