// The student against their own bot, at the same table as in a room.

import { byId } from "../dom.js";
import { takeTable } from "./table.js";

/** @import { Game, MatchEvent } from "../drawing.js" */
/** @import { Report } from "./python.js" */

const MATCH = "workshop";

/** Returns the handler of one game's reports, which answers each question with the student's move. @param {Game} game @param {() => void} clearViewer */
export function playByHand(game, clearViewer) {
  /** @type {ReturnType<typeof takeTable>} */
  let table;
  let [hasBegun, printsShown, hasResigned] = [false, 0, false];
  let giveMove = (/** @type {string} */ _move) => {};

  /** @param {number} seat @param {AbortSignal} signal */
  function begin(seat, signal) {
    clearViewer();
    table = takeTable(({ request: { move = "resign" } }) => {
      hasResigned ||= move === "resign";
      giveMove(move);
    });
    Object.assign(table, { match: MATCH, seat }).forget();
    signal.addEventListener("abort", leave);
    byId("status").classList.remove("busy");
    hasBegun = true;
  }

  function leave() {
    if (!hasBegun) return;
    table.release();
    hasBegun = false;
    giveMove("resign");
  }

  /** @param {Report} report @param {AbortSignal} signal */
  function show({ seat, view, events, output, asks }, signal) {
    let described = hasBegun ? undefined : game;
    if (!hasBegun) begin(seat, signal);
    // Bots are timed inside Python, and the student is not.
    for (const each of view.seats) each.move_time = null;
    view.seats[seat].kind = "person";
    const tellUpTo = (/** @type {number} */ last) => {
      const news = events.filter((/** @type {MatchEvent} */ { n }) => n > table.heard && n <= last);
      table.receive({ type: "view", match: MATCH, view, events: news, game: described });
      described = undefined;
    };
    for (const { n, printed } of output.slice(printsShown)) {
      tellUpTo(n);
      table.showPrinted(String(printed));
    }
    printsShown = output.length;
    tellUpTo(Number.POSITIVE_INFINITY);
    if (!asks) return null;
    if (hasResigned) return "resign";
    table.receive({ type: "your_turn", match: MATCH, turn: view.turn });
    return new Promise((resolve) => {
      giveMove = resolve;
    });
  }

  return { show, leave };
}
