// The players at a table.

import { drawMark } from "./board.js";
import { html, say, svg } from "./dom.js";
import { badge, nameAndBadges } from "./players.js";

/** @import { Game, View } from "./board.js" */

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
    const [name, kind, offline] = nameAndBadges(player);
    return html(
      "div",
      { class: `seat ${seatClass(view, seat)}` },
      html("strong", { class: "who" }, seatToken(game, seat), name),
      html(
        "div",
        { class: "who" },
        kind || badge(seat === own ? "you" : "person"),
        offline,
        view.to_move === seat && html("span", { class: "spoken" }, "to move"),
        html("span", { class: "clock" }, view.outcome?.winner === seat ? "wins" : "\u00a0"),
      ),
      view.scores.length > 0 && html("strong", {}, `score ${view.scores[seat]}`),
    );
  });
}

/** Sets the clocks of the cards. The mover has `spent` seconds since the view. @param {View} view @param {number} spent */
export function showClocks(view, spent) {
  document.querySelectorAll(".seat .clock").forEach((clock, seat) => {
    const whole = view.seats[seat].move_time ?? 0;
    const running = seat === view.to_move && view.seconds_left !== null;
    const left = Math.ceil(running ? Math.max(0, (view.seconds_left ?? 0) - spent) : whole);
    say(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    clock.classList.toggle("soft", !running);
    clock.classList.toggle("short", running && left <= Math.min(10, whole / 3));
  });
}
