// Buttons for the legal moves that a game's drawing has no place for.

import { button, byId, fill } from "./dom.js";
import { keepingPlace } from "./focus.js";
import { offerButtons } from "./picture.js";

/** @import { MoveEntry } from "./move-entry.js" */

/** Up to this many are drawn as the page's main buttons. */
const PROMINENT = 6;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/** @param {string} move */
const isWord = (move) => /^[a-z]{3,}$/.test(move);

/**
 * Between turns the last ones stay, disabled, so that the page holds still and the focus keeps its place.
 * @param {string[]} moves @param {MoveEntry} entry @param {(move: string) => void} choose
 */
export function showMoveButtons(moves, entry, choose) {
  const frame = byId("moves");
  // Among a hundred bids, the one word that ends the bidding must not be out of sight.
  const words = moves.filter(isWord);
  const prominent = [moves, words].find((each) => each.length <= PROMINENT) ?? [];
  const ordered = [...new Set([...prominent, ...moves])];
  const shown = [...frame.children].map((each) => each.getAttribute("data-move"));
  if (entry.step !== "idle" && JSON.stringify(shown) !== JSON.stringify(ordered)) {
    const buttons = ordered.map((move) => {
      const label = isWord(move) ? move[0].toUpperCase() + move.slice(1) : move;
      return button(label, () => choose(move), {
        "data-move": move,
        class: prominent.includes(move) && "primary",
      });
    });
    const longest = Math.max(0, ...ordered.slice(prominent.length).map((move) => move.length));
    frame.style.setProperty("--length", String(longest));
    keepingPlace(frame, () => fill(frame, ...buttons));
  }
  offerButtons(frame, entry);
}

/** Left and right go through all buttons with a legal move, and up and down to the nearest in another row. @param {string} key */
export function stepAmongButtons(key) {
  const offers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button.legal")]);
  const from = offers.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  if (from < 0) return offers[0]?.focus();
  const step = ARROWS[/** @type {keyof typeof ARROWS} */ (key)];
  if (key === "ArrowLeft" || key === "ArrowRight") return offers[from + step]?.focus();
  const here = offers[from].getBoundingClientRect();
  const distances = offers.map((offer) => {
    const { x, y } = offer.getBoundingClientRect();
    return (y - here.y) * step > here.height / 2 ? Math.hypot(x - here.x, y - here.y) : Number.NaN;
  });
  offers[distances.indexOf(Math.min(...distances.filter(Number.isFinite)))]?.focus();
}
