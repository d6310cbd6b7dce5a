// Keeps a page in step with one match, through gaps, standstills and restored backups. It draws nothing.

import { shieldLastClick } from "./clicks.js";
import { confirmed } from "./dialogs.js";
import { byId } from "./dom.js";
import { knownName } from "./guest.js";
import { STANDSTILLS } from "./link.js";

/** @import { Message } from "./link.js" */

const OWN_TURN = "Your move · ";

/**
 * A table extends this with `take` and `withdrawOffer`.
 * @template {{turn: number, paused?: boolean, outcome?: object | null}} View
 */
export class Follower {
  match = "";
  /** Null for a spectator. @type {number | null} */
  seat = null;
  /** @type {View | null} */
  view = null;
  /** The number of the last event that is on the page. */
  heard = 0;
  /** Why nothing can be played just now, if that is so. */
  standstill = "";

  /** @param {(message: Message) => void} send @param {{question: string, request: {type: string}}} resignation */
  constructor(send, { question, request }) {
    this.send = send;
    const resign = byId("resign");
    resign.addEventListener("click", async () => {
      const match = this.match;
      if ((await confirmed(question, resign.textContent)) && match === this.match) this.request(request);
    });
  }

  /** @param {string} match @param {number | null} seat */
  open(match, seat = null) {
    this.seat = seat;
    // By this the front page leads a guest back to their seat.
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
    if (seat !== null && knownName()) document.cookie = `playing=${match}; path=/; samesite=lax`;
    if (match === this.match) return;
    this.match = match;
    this.forget();
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "seated") this.open(message.match, message.playing ? message.seat : null);
    else if (message.type in STANDSTILLS) this.#stopOrGo(STANDSTILLS[message.type]);
    else if (message.match !== this.match) return;
    else if (message.reason === "not_found") this.close();
    else if (message.type !== "your_turn" || (message.turn === this.view?.turn && !this.standstill)) {
      // A whole log replaces ours, since a server that was restored from a backup has another.
      if (message.game && message.events[0]?.n === 1) this.forget();
      this.take(message);
    }
  }

  /** News of this match. A "your_turn" is one that can be taken. @param {Message} _message */
  take(_message) {}

  /** The turn that was offered can no longer be taken. */
  withdrawOffer() {}

  forget() {
    this.view = null;
    this.heard = 0;
    this.withdrawOffer();
  }

  close() {
    this.open("");
    byId("table").hidden = true;
  }

  catchUp() {
    this.send({ type: "follow", match: this.match, after: this.heard });
  }

  /** @param {View} view */
  moveOn(view) {
    const stale = view.turn !== this.view?.turn || view.paused || view.outcome;
    this.view = view;
    if (stale) this.withdrawOffer();
  }

  /** @param {Record<string, unknown>} request */
  request(request) {
    shieldLastClick(); // A quick opponent could hand the turn back between two clicks.
    this.send({ type: "request", match: this.match, seat: this.seat, turn: this.view?.turn, request });
  }

  /** For whoever is looking at another tab. @param {boolean} own */
  showTurnInTitle(own) {
    if (own === document.title.startsWith(OWN_TURN)) return;
    document.title = own ? OWN_TURN + document.title : document.title.slice(OWN_TURN.length);
  }

  /** @param {string} standstill */
  #stopOrGo(standstill) {
    this.standstill = standstill;
    this.withdrawOffer();
    if (this.heard && !standstill) this.catchUp();
  }
}
