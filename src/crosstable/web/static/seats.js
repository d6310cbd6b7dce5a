// The players at a table.

import { drawMark, spoken } from "./board.js";
import { html, say, svg } from "./dom.js";
import { badge, nameAndBadges, ordinal } from "./players.js";

/** @import { Game, View } from "./drawing.js" */

/** All the seats whose players may move now. The referee moves for one that is out. @param {View} view */
export const moversOf = ({ movers, out, to_move: awaited = null }) =>
  awaited === null ? [] : (movers ?? [awaited]).filter((seat) => !out?.includes(seat));

/** What the seat's pieces are called, if it has its own. @param {Game} game @param {number} seat */
export const sideOf = (game, seat) => game.marks && spoken(game.marks[seat], game.pieces);

/** A seat's mark, or its place in the order of play where marks are shared. @param {Game} game @param {number} seat */
export function seatToken(game, seat) {
  const label = sideOf(game, seat) ?? `Player ${seat + 1}`;
  return svg(
    "svg",
    {
      class: game.marks ? "token" : "token numbered",
      viewBox: "10 10 80 80",
      role: "img",
      "aria-label": label,
    },
    drawMark(game.marks?.[seat] ?? String(seat + 1), game.pieces),
  );
}

/** The game's own score, such as chips or discs, if it keeps one. @param {View} view @param {number} seat */
export const seatScore = ({ scores }, seat) =>
  seat < scores.length &&
  html(
    "strong",
    { class: "score" },
    html("span", { class: "spoken" }, "score "),
    String(+scores[seat].toFixed(2)),
  );

/** Each seat's place, once a game among three or more is decided. @param {View} view */
export const placesOf = ({ outcome }) =>
  outcome && outcome.reason !== "cancelled" && outcome.places.length > 2 ? outcome.places : null;

/** @param {Game} game @param {View} view @param {number | null} own @param {string[] | null} lastMoves */
export function seatCards(game, view, own, lastMoves) {
  const [movers, places] = [moversOf(view), placesOf(view)];
  return view.seats.map((player, seat) => {
    const [name, kind, absence] = nameAndBadges(player);
    const [isMover, isOut, wins] = [
      movers.includes(seat),
      view.out?.includes(seat),
      view.outcome?.winner === seat,
    ];
    // There is room for one badge beside the clock. Once the game is over, a house bot's absence means nothing.
    const showsAbsence = !(view.outcome && player.kind === "house");
    const standing = wins ? "wins" : places ? ordinal(places[seat]) : "\u00a0";
    return html(
      "div",
      { class: `seat ${isMover ? "to-move" : wins ? "winner" : isOut ? "out" : ""}` },
      html("strong", { class: "who" }, seatToken(game, seat), name, seatScore(view, seat)),
      html(
        "div",
        { class: "who" },
        (isOut && badge("out", "bad")) ||
          (showsAbsence && absence) ||
          kind ||
          badge(seat === own ? "you" : "person"),
        isMover && html("span", { class: "spoken" }, "to move"),
        html("span", { class: "clock" }, standing),
      ),
      lastMoves && html("div", { class: "last-move clipped" }, lastMoves[seat] ?? "\u00a0"),
    );
  });
}

/** Sets the clocks of the cards, `elapsed` seconds after the view came. @param {View} view @param {number} elapsed */
export function showClocks(view, elapsed) {
  const { to_move: awaited, seconds_left, clock_starts_in: delay } = view;
  const movers = view.clocks ?? [{ seat: awaited, seconds_left, running: delay === 0 }];
  document.querySelectorAll(".seat .clock").forEach((clock, seat) => {
    const whole = view.seats[seat].move_time;
    if (whole === null || view.out?.includes(seat)) return;
    const mover = movers.find((each) => each.seat === seat);
    const running = mover !== undefined;
    // A clock that stands either starts after the delay, or waits for a player or for the end of a pause.
    const spent = mover?.running ? elapsed : Math.max(0, elapsed - (delay || elapsed));
    const left = Math.ceil(Math.max(0, (mover?.seconds_left ?? whole) - (running ? spent : 0)));
    say(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    clock.classList.toggle("soft", !running);
    clock.classList.toggle("short", running && left <= Math.min(10, whole / 3));
  });
}
