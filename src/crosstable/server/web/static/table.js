// One live game on a page: the board, seats and clocks, the prompt, the rules and the log.

import { Board } from "./board.js";
import { button, byId, fill, html, say } from "./dom.js";
import { Follower } from "./follower.js";
import { MoveEntry } from "./move-entry.js";
import { seatCards, showClocks } from "./seats.js";

/** @import { Game, View } from "./board.js" */
/** @import { Message } from "./link.js" */

/** @extends {Follower<View>} */
export class Table extends Follower {
  /** @type {Board | null} */
  #board = null;
  #clockStarts = 0;
  #entry = new MoveEntry((move) => this.request({ type: "move", move }));

  /** @param {(message: Message) => void} send */
  constructor(send) {
    super(send, { question: "Resign this game?", request: { type: "resign" } });
    document.addEventListener("keydown", (event) => this.#press(event));
    setInterval(() => this.#showClocks(), 200);
  }

  /** @param {Message} message */
  take(message) {
    if (message.type === "view") this.#takeView(message);
    else if (message.type === "your_turn" && this.#entry.step === "idle")
      this.#entry.begin(this.view?.legal_moves ?? []);
    else if (message.message) this.#log(message.message);
    this.#showEntry();
  }

  withdrawOffer() {
    this.#entry.begin([]);
    this.#showEntry();
  }

  forget() {
    super.forget();
    fill(byId("log"));
  }

  /** @param {Message} message */
  #takeView({ events, view, game }) {
    if (game) this.#setUp(game);
    if (!this.#board || !(game || this.view)) return;
    for (const event of events) {
      if (event.n > this.heard + 1) return this.catchUp();
      if (event.n > this.heard) this.#log(event.text);
      this.heard = Math.max(this.heard, event.n);
    }
    this.moveOn(view);
    this.#clockStarts = performance.now() + 1000 * (view.clock_starts_in ?? Number.POSITIVE_INFINITY);
    this.#board.show(view);
    fill(byId("seats"), ...seatCards(this.#board.game, view, this.seat));
    fill(byId("moves-left"), view.moves_left !== null && `Moves left: ${view.moves_left}`);
    byId("resign").hidden = byId("key-help").hidden = this.seat === null || view.outcome !== null;
    byId("replay-link").hidden = view.outcome === null;
    this.#showClocks();
  }

  /** @param {Game} game */
  #setUp(game) {
    byId("replay-link").setAttribute("href", `/matches/${this.match}`);
    byId("table").hidden = false;
    if (JSON.stringify(game) === JSON.stringify(this.#board?.game)) return;
    this.#board = new Board(game, { choose: (cell) => this.#choose(game.picks[cell]) });
    this.#board.putIn(byId("board"));
    fill(byId("game-title"), game.title);
    fill(byId("rules"), game.rules);
  }

  /** @param {number} pick */
  #choose(pick) {
    const stray = this.#entry.step !== "idle" && !this.#entry.choose(pick);
    this.#showEntry(stray ? "Not there. " : "");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const [offer] = this.#entry.offered;
    if (
      event.key.startsWith("Arrow") &&
      !event.defaultPrevented &&
      !document.activeElement?.matches("input, .log") &&
      offer !== undefined
    ) {
      // Whoever plays by keyboard should not have to find the board again in each game.
      event.preventDefault();
      this.#board?.focus(this.#board.cellsOf(offer)[0]);
    } else if (event.key === "Escape") this.#entry.cancel();
    else if (!this.#entry.press(event.key)) return;
    this.#showEntry();
  }

  #showEntry(complaint = "") {
    const [board, entry] = [this.#board, this.#entry];
    this.showTurnInTitle(entry.step !== "idle");
    if (!board) return;
    board.flag("legal", board.cellsOf(...entry.offered));
    board.flag("picked", board.cellsOf(entry.picked));
    this.#showKeys(board);
    if (this.view) say(byId("prompt"), complaint + this.#prompt(this.view, board.game.pick_name));
  }

  /** The buttons that finish or cancel a half-made move. @param {Board} board */
  #showKeys(board) {
    const entry = this.#entry;
    const labels = entry.picked === null ? [] : [...entry.keys, "Cancel"];
    if (byId("keys").textContent === labels.join("")) return;
    const press = (/** @type {string} */ label) => {
      board.focus(board.cellsOf(entry.picked)[0]);
      if (!entry.press(label)) entry.cancel();
      this.#showEntry();
    };
    const keys = labels.map((label) =>
      button(label, () => press(label), { class: label !== "Cancel" && "primary" }),
    );
    fill(byId("keys"), ...keys);
  }

  /** @param {View} view @param {string} pickName */
  #prompt(view, pickName) {
    if (view.verdict) return view.verdict;
    if (this.standstill) return this.standstill;
    if (view.paused) return "Play is paused.";
    return {
      // The player's own turn is told once, when it is offered.
      idle: view.to_move === this.seat ? "" : `${view.seats[view.to_move ?? 0].name} to move.`,
      pick: `Your move: pick ${this.#entry.slides ? "a mark to slide" : `a ${pickName}`}.`,
      target: "Now pick where it goes.",
      key: `Now choose what goes there: ${this.#entry.keys.join(", ")}.`,
    }[this.#entry.step];
  }

  #showClocks() {
    if (this.view && !this.view.outcome && !this.standstill)
      showClocks(this.view, Math.max(0, performance.now() - this.#clockStarts) / 1000);
  }

  /** @param {string} text */
  #log(text) {
    const log = byId("log");
    if (log.lastChild?.textContent !== text) log.append(html("p", {}, text));
    log.scrollTop = log.scrollHeight;
  }
}
