// One live game on a page: the board, seats and clocks, the prompt, the rules and the log.

import { Board } from "./board.js";
import { confirmed } from "./dialogs.js";
import { button, byId, fill, html } from "./dom.js";
import { STANDSTILLS } from "./link.js";
import { MoveEntry } from "./move-entry.js";
import { seatCards } from "./seats.js";

/** @import { View } from "./board.js" */
/** @import { Message } from "./link.js" */

/** @param {boolean} own */
function showTurnInTitle(own) {
  document.title = `${own ? "Your move · " : ""}${document.title.replace("Your move · ", "")}`;
}

export class Table {
  match = "";
  /** @type {View | null} */
  view = null;
  /** @type {Board | null} */
  #board = null;
  /** @type {number | null} */
  #seat = null;
  #heard = 0;
  #clockStarts = 0;
  #standstill = "";
  #entry = new MoveEntry((move) => this.#request({ type: "move", move }));

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
    byId("resign").addEventListener("click", async () => {
      const match = this.match;
      if ((await confirmed("Resign this game?", "Resign")) && match === this.match)
        this.#request({ type: "resign" });
    });
    document.addEventListener("keydown", (event) => this.#press(event));
    setInterval(() => this.#showClocks(), 200);
  }

  /** `seat` is null for a spectator. @param {string} match @param {number | null} seat */
  open(match, seat) {
    if (match !== this.match) {
      this.match = match;
      this.#heard = 0;
      this.#board = this.view = null;
      this.#entry.begin([]);
      fill(byId("log"));
    }
    this.#seat = seat;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "seated") this.open(message.match, message.playing ? message.seat : null);
    else if (message.type in STANDSTILLS) this.#stopOrGo(message.type);
    else if (message.match !== this.match) return;
    else if (message.reason === "not_found") this.#close();
    else if (message.type === "view") this.#takeView(message);
    else if (message.type === "your_turn") this.#takeTurn(message.turn);
    else if (message.message) this.#log(message.message);
    this.#showEntry();
  }

  /** @param {string} news */
  #stopOrGo(news) {
    this.#standstill = STANDSTILLS[news];
    this.#entry.begin([]);
    if (this.#heard && !this.#standstill) this.#catchUp();
  }

  #catchUp() {
    this.send({ type: "follow", match: this.match, after: this.#heard });
  }

  #close() {
    this.open("", null);
    byId("table").hidden = true;
    showTurnInTitle(false);
  }

  /** @param {Message} message */
  #takeView({ events, view, game }) {
    if (game && JSON.stringify(game) !== JSON.stringify(this.#board?.game)) this.#setUp(game);
    if (!this.#board) return;
    // A whole log replaces ours, since a server that was restored from a backup has another.
    if (game && events[0]?.n === 1) {
      this.#heard = 0;
      fill(byId("log"));
    }
    for (const event of events) {
      if (event.n > this.#heard + 1) return this.#catchUp();
      if (event.n > this.#heard) this.#log(event.text);
      this.#heard = Math.max(this.#heard, event.n);
    }
    if (view.turn !== this.view?.turn || view.paused || view.outcome) this.#entry.begin([]);
    this.view = view;
    this.#clockStarts = performance.now() + 1000 * (view.clock_starts_in ?? Number.POSITIVE_INFINITY);
    this.#board.show(view);
    fill(byId("seats"), ...seatCards(this.#board.game, view, this.#seat));
    fill(byId("moves-left"), view.moves_left !== null && `Moves left: ${view.moves_left}`);
    byId("resign").hidden = this.#seat === null || view.outcome !== null;
    byId("replay-link").hidden = view.outcome === null;
    this.#showClocks();
  }

  /** @param {import("./board.js").Game} game */
  #setUp(game) {
    this.#board = new Board(game, { choose: (cell) => this.#choose(game.picks[cell]) });
    fill(byId("board"), this.#board.element);
    fill(byId("game-title"), game.title);
    fill(byId("rules"), game.rules);
    byId("replay-link").setAttribute("href", `/matches/${this.match}`);
    byId("table").hidden = false;
  }

  /** @param {number} turn */
  #takeTurn(turn) {
    if (this.#standstill || turn !== this.view?.turn || this.#entry.step !== "idle") return;
    this.#entry.begin(this.view.legal_moves);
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
    if (event.key.startsWith("Arrow") && document.activeElement === document.body && offer !== undefined) {
      // Whoever plays by keyboard should not have to find the board again in each game.
      event.preventDefault();
      this.#board?.focus(this.#board.cellsOf(offer)[0]);
    } else if (event.key === "Escape") this.#entry.cancel();
    else if (!this.#entry.press(event.key)) return;
    this.#showEntry();
  }

  #showEntry(complaint = "") {
    const [board, entry] = [this.#board, this.#entry];
    if (!board || !this.view) return;
    board.flag(
      "legal",
      entry.offered.flatMap((pick) => board.cellsOf(pick)),
    );
    board.flag("picked", entry.picked === null ? [] : board.cellsOf(entry.picked));
    const prompt = complaint + this.#prompt(this.view, board.game.pick_name);
    if (byId("prompt").textContent !== prompt) fill(byId("prompt"), prompt);
    /** @type {(label: string, action: () => void, style?: string) => HTMLElement} */
    const key = (label, action, style) =>
      button(
        label,
        () => {
          board.focus(board.cellsOf(entry.picked ?? 0)[0]);
          action();
          this.#showEntry();
        },
        { class: style },
      );
    const keys = entry.keys.map((each) => key(each, () => entry.press(each), "primary"));
    fill(byId("keys"), ...keys, entry.picked !== null && key("Cancel", () => entry.cancel()));
    showTurnInTitle(entry.step !== "idle");
  }

  /** @param {View} view @param {string} pickName */
  #prompt(view, pickName) {
    if (view.verdict) return view.verdict;
    if (this.#standstill) return this.#standstill;
    if (view.paused) return "Play is paused.";
    return {
      idle: `${view.seats[view.to_move ?? 0].name} to move.`,
      pick: `Your move: pick ${this.#entry.slides ? "a mark to slide" : `a ${pickName}`}.`,
      target: "Now pick where it goes.",
      key: "Now choose what goes there.",
    }[this.#entry.step];
  }

  #showClocks() {
    const view = this.view;
    if (!view || view.outcome || this.#standstill) return;
    const spent = Math.max(0, performance.now() - this.#clockStarts) / 1000;
    document.querySelectorAll("#seats .clock").forEach((clock, seat) => {
      const running = seat === view.to_move && view.seconds_left !== null;
      const left = Math.ceil(
        running ? Math.max(0, (view.seconds_left ?? 0) - spent) : (view.seats[seat].move_time ?? 0),
      );
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.classList.toggle("soft", !running);
      clock.classList.toggle("short", running && left <= Math.min(10, (view.seats[seat].move_time ?? 0) / 3));
    });
  }

  /** @param {Record<string, string>} request */
  #request(request) {
    this.send({ type: "request", match: this.match, turn: this.view?.turn, request });
  }

  /** @param {string} text */
  #log(text) {
    const log = byId("log");
    if (log.lastChild?.textContent !== text) log.append(html("p", {}, text));
    log.scrollTop = log.scrollHeight;
  }
}
