// Run: one game of the student's bot, from the start or from the position on show.

import { call } from "../api.js";
import { byId, fieldById } from "../dom.js";
import { playByHand } from "./by-hand.js";
import { chosenOpponent } from "./jobs.js";

/** @import { Jobs } from "./jobs.js" */
/** @import { Report } from "./python.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * This is the only request that Python can cause. The page chooses its address, its game and its bot, and it
 * is made only as the game grows.
 * @param {Jobs} jobs @param {string} player
 */
function movesFromTheHall({ data }, player) {
  let asked = [-1, -1];
  return async (/** @type {Report} */ { seat, transcript: { seed, steps } }) => {
    const isNew = steps.length > asked[0] || (steps.length === asked[0] && seat > asked[1]);
    if (!isNew) throw new Error("The game is not getting on, and was stopped.");
    asked = [steps.length, seat];
    const game = {
      game: data.key,
      assignment: data.assignment,
      seats: data.seats,
      player,
      seat,
      seed,
      steps,
    };
    const { move } = await call("POST", "/api/workshop/house-move", game).catch(({ message }) => {
      throw new Error(`${player} plays from the hall, and could not move. ${message}`);
    });
    return move;
  };
}

/** @param {Jobs} jobs @param {Viewer} viewer */
export function offerRun(jobs, viewer) {
  /** @param {number} seat @param {object | null} start */
  function run(seat, start) {
    const [opponent, file, { game, seats }] = [chosenOpponent(), jobs.project.bot, jobs.data];
    const [hand, shown] = [playByHand(game, () => viewer.clear()), viewer.handlers()];
    const against = seats > 1 ? ` against ${opponent.kind === "person" ? "you" : opponent.name}` : "";
    jobs.start(
      `${file} is playing${against}.`,
      { job: "run", file, opponent, seat, seats, start },
      {
        ...shown,
        table: hand.show,
        game(report) {
          hand.leave();
          shown.game(report);
        },
        ...(opponent.kind === "hall" && { hall: movesFromTheHall(jobs, opponent.name) }),
      },
    );
  }

  byId("run").onclick = () => run(Number(fieldById("seat").value), null);
  byId("run-from-here").onclick = () => {
    if (!viewer.position) return;
    const { summary, n } = viewer.position;
    byId("step").focus({ preventScroll: true }); // This button is disabled at the end of the game.
    run(summary.seat, { transcript: summary.transcript, n });
  };
}
