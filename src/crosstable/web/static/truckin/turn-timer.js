// The seconds that are left of a person's turn, and a warning before they run out.

import { byId, say } from "../dom.js";

const WARNING_SECONDS = 20;

export class TurnTimer {
  /** Null between turns. @type {number | null} */
  #ends = null;

  constructor() {
    setInterval(() => this.#show(), 250);
  }

  /** @param {number} seconds */
  start(seconds) {
    this.#ends = performance.now() + 1000 * seconds;
    this.#show();
  }

  stop() {
    this.#ends = null;
    this.#show();
  }

  #show() {
    const left = this.#ends === null ? null : Math.max(0, Math.ceil((this.#ends - performance.now()) / 1000));
    const short = left !== null && left <= WARNING_SECONDS;
    say(byId("seconds"), left === null ? "" : `${left} s`);
    // The guide would hide the warning.
    if (short && !byId("hurry").textContent) /** @type {HTMLDialogElement} */ (byId("guide")).close();
    say(byId("hurry"), short ? "Play now! If your time runs out, your truck is out of the game." : "");
    byId("cab").classList.toggle("short-of-time", short);
  }
}
