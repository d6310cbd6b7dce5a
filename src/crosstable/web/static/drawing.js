// What draws a game on a page: a board, or the picture that a game makes of itself. Neither knows any rules.

import { Board } from "./board.js";
import { Picture } from "./picture.js";

/** @import { Layout, Marks } from "./board.js" */
/** @import { MoveEntry } from "./move-entry.js" */
/** @import { Part } from "./picture.js" */

/**
 * @typedef {{name: string, title: string, rules: string} & Partial<Layout>} Game
 * @typedef {{name: string, kind: string, move_time: number | null, present: boolean}} Seat
 * @typedef {{winner: number | null, reason: string, line: number[], places: number[]}} Outcome
 * @typedef {Marks & {picture?: Part[], legal_moves: string[], moves_left?: number | null, scores: number[],
 *   left_in_turn?: number,
 *   turn: number, to_move: number | null, movers?: number[], out?: number[], paused: boolean,
 *   verdict: string | null, outcome: Outcome | null,
 *   seats: Seat[], seconds_left: number | null, clock_starts_in: number | null,
 *   clocks?: {seat: number, seconds_left: number | null, running: boolean}[]}} View
 * @typedef {{type: string, n: number, text: string, routine: boolean, seat?: number, move?: string | null,
 *   seats?: number[], moves?: (string | null)[], state?: {move_labels?: (string | null)[]}}} MatchEvent
 */

/**
 * @typedef {object} Drawing
 * @property {Element} element
 * @property {boolean} marksLastMove
 * @property {(view: View, own?: number | null, events?: MatchEvent[]) => void} show
 *   `own` is the seat that looks, and `events` are those that have just led to the view.
 * @property {(frame: HTMLElement) => void} putIn
 * @property {(entry: MoveEntry) => string[]} offer
 *   Shows what can be chosen now, and returns the legal moves for which it has no place.
 * @property {(entry: MoveEntry) => string} instruction What the player is to do next.
 * @property {(entry: MoveEntry) => boolean} focusChoice
 *   Puts the focus on the move that is being made, or else on one that could be. False if there is none.
 * @property {(written: string | null) => void} advise Points out a better move, or none.
 * @property {(sentence: string, written?: string | null) => string} locate Adds where a move is, if that helps.
 */

/**
 * `choose` is told the number of a cell or column, or a whole move, and whether a finger may have slipped.
 * @param {Game} game
 * @param {{choose?: (choice: number | string, mayHaveSlipped: boolean) => void, thumbnail?: boolean}} options
 * @returns {Drawing}
 */
export function drawingFor(game, { choose, thumbnail = !choose } = {}) {
  if (!game.size) return new Picture(game.title, { choose, thumbnail });
  const layout = /** @type {Game & Layout} */ (game);
  return new Board(layout, {
    choose: choose && ((cell, mayHaveSlipped) => choose(layout.picks[cell], mayHaveSlipped)),
    numbered: !thumbnail,
  });
}
