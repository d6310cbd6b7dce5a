// What the events of a match say of each seat, beside what its view shows.

/** @import { MatchEvent } from "./drawing.js" */

/** Whether a draw of chance belongs with the event before it. @param {MatchEvent} event @param {MatchEvent} [previous] */
export const followsOn = (event, previous) =>
  event.type === "drawn" && (previous?.type === "moved" || previous?.type === "drawn");

/** The last thing that each seat did, with what chance made of it, such as "roll → 1". */
export class LastMoves {
  /** @type {string[]} */
  bySeat = [];
  /** The seat whose move the next draw of chance would follow from. @type {number | undefined} */
  #mover;

  /** @param {MatchEvent} event */
  note({ type, seat = 0, move, seats = [], moves = [], state }) {
    const label = (/** @type {number} */ n, /** @type {string | null | undefined} */ made) =>
      made && (state?.move_labels?.[n] || made);
    if (type === "drawn") {
      if (move && this.#mover !== undefined) this.bySeat[this.#mover] += ` → ${label(0, move)}`;
      return;
    }
    this.#mover = type === "moved" && move ? seat : undefined;
    if (type === "moved") this.#played(seat, label(0, move));
    if (type === "sealed") this.bySeat[seat] = move ? `Chose ${move}` : "Has chosen";
    if (type === "revealed") for (const [n, each] of seats.entries()) this.#played(each, label(n, moves[n]));
  }

  /** @param {number} seat @param {string | null} [move] */
  #played(seat, move) {
    this.bySeat[seat] = `Last: ${move ?? "hidden"}`;
  }
}
