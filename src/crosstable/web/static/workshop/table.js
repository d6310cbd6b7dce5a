// The page's one live table, which a game by hand and a game in the hall take turns to use.

import { byId, fill, html } from "../dom.js";
import { park } from "../focus.js";
import { Table } from "../table.js";

/** @import { Message } from "../link.js" */

class SharedTable extends Table {
  uses = 0;

  /** A table draws anew only for another game, and a replay's drawing has taken the place of its own. @param {Message} message */
  take(message) {
    byId("by-hand").hidden = false;
    super.take(message.game ? { ...message, game: { ...message.game, use: this.uses } } : message);
  }

  /** Adds what a bot printed to the log's last line. @param {string} text */
  showPrinted(text) {
    const log = byId("log");
    if (text) log.lastElementChild?.append(html("samp", { class: "printed" }, text));
    log.scrollTop = log.scrollHeight;
  }

  /** The board stays as it is, but takes no more moves. */
  release() {
    this.view = null;
    this.withdrawOffer();
    if (byId("table").contains(document.activeElement)) park(byId("table"));
    for (const id of ["moves", "prompt"]) fill(byId(id));
    byId("by-hand").hidden = true;
    byId("board").classList.remove("stale");
  }
}

/** @type {SharedTable | undefined} */
let table;

/** @param {(message: Message) => void} send */
export function takeTable(send) {
  table ??= new SharedTable(send);
  return Object.assign(table, { send, standstill: "", uses: table.uses + 1 });
}
