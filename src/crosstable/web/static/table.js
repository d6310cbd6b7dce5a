// One live game on a page: its drawing, the seats and clocks, the prompt, the rules and the log.

import { followsOn, LastMoves } from "./commentary.js";
import { button, byId, fill, html, say } from "./dom.js";
import { drawingFor } from "./drawing.js";
import { Follower } from "./follower.js";
import { showMoveButtons, stepAmongButtons } from "./move-buttons.js";
import { MoveEntry } from "./move-entry.js";
import { listed } from "./players.js";
import { moversOf, seatCards, showClocks } from "./seats.js";

/** @import { Drawing, Game, MatchEvent, View } from "./drawing.js" */
/** @import { Message } from "./link.js" */

/** @extends {Follower<View>} */
export class Table extends Follower {
  /** @type {{game: Game, drawing: Drawing} | null} */
  #shown = null;
  #viewCameAt = 0;
  #entry = new MoveEntry((move) => this.request({ type: "move", move }));
  #lastMoves = new LastMoves();
  /** The event of the log's last line. @type {MatchEvent | undefined} */
  #lastLogged;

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
    else if (message.message && message.message !== byId("log").lastChild?.textContent)
      this.#log(message.message);
    this.#showEntry();
  }

  withdrawOffer() {
    this.#entry.begin([]);
    this.#showSeats();
    this.#showEntry();
  }

  forget() {
    [this.#lastMoves, this.#lastLogged, this.#entry.sealed] = [new LastMoves(), undefined, null];
    super.forget();
    for (const id of ["log", "moves"]) fill(byId(id));
  }

  get #isOut() {
    return this.seat !== null && Boolean(this.view?.out?.includes(this.seat));
  }

  /** @param {Message} message */
  #takeView({ events, view, game }) {
    if (game) this.#setUp(game);
    if (!this.#shown || !(game || this.view)) return;
    for (const event of events) {
      if (event.n > this.heard + 1) return this.catchUp();
      if (event.n > this.heard) this.#hear(event, this.#shown.drawing);
    }
    this.moveOn(view);
    // A turn that several share goes on after this seat has chosen or has forfeited.
    if (!moversOf(view).some((seat) => seat === this.seat)) this.#entry.begin([]);
    if (view.outcome || this.#isOut) fill(byId("moves"));
    this.#viewCameAt = performance.now();
    this.#shown.drawing.show(view, this.seat, events);
    fill(byId("moves-left"), typeof view.moves_left === "number" && `Moves left: ${view.moves_left}`);
    byId("replay-link").hidden = view.outcome === null;
    this.#showSeats();
  }

  /** @param {MatchEvent} event @param {Drawing} drawing */
  #hear(event, drawing) {
    this.heard = event.n;
    this.#lastMoves.note(event);
    if (event.type === "sealed" && event.seat === this.seat) this.#entry.sealed = event.move ?? null;
    else if (event.type === "revealed" || event.type === "ended") this.#entry.sealed = null;
    if (!event.routine)
      this.#log(drawing.locate(event.text, event.type === "moved" ? event.move : null), event);
  }

  /** At a standstill the game may have gone on unseen, so nobody is shown to move and no clock is shown. */
  #showSeats() {
    const { view, standstill } = this;
    if (!view || !this.#shown) return;
    const { game, drawing } = this.#shown;
    const isStale = Boolean(standstill) && !view.outcome;
    byId("board").classList.toggle("stale", isStale);
    const lastMoves = drawing.marksLastMove ? null : this.#lastMoves.bySeat;
    fill(
      byId("seats"),
      ...seatCards(game, isStale ? { ...view, to_move: null } : view, this.seat, lastMoves),
    );
    const looksOn = this.seat === null || this.#isOut;
    byId("resign").hidden = byId("key-help").hidden = looksOn || view.outcome !== null || isStale;
    this.#showClocks();
  }

  /** @param {Game} game */
  #setUp(game) {
    byId("replay-link").setAttribute("href", `/matches/${this.match}`);
    byId("table").hidden = false;
    if (JSON.stringify(game) === JSON.stringify(this.#shown?.game)) return;
    this.#shown = {
      game,
      drawing: drawingFor(game, { choose: (choice, slip) => this.#choose(choice, slip) }),
    };
    this.#shown.drawing.putIn(byId("board"));
    fill(byId("game-title"), game.title);
    fill(byId("rules"), game.rules);
  }

  /** @param {number | string} choice */
  #choose(choice, mayHaveSlipped = false) {
    const stray = this.#entry.step !== "idle" && !this.#entry.choose(choice, mayHaveSlipped);
    this.#showEntry(stray ? "Not there. " : "");
    if (this.#entry.proposed) byId("keys").scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (
      event.key.startsWith("Arrow") &&
      !event.defaultPrevented &&
      !document.activeElement?.matches("input, .log, .scrolls") &&
      this.#entry.step !== "idle"
    ) {
      // Whoever plays by keyboard should not have to find the board again in each game.
      event.preventDefault();
      if (!this.#shown?.drawing.focusChoice(this.#entry)) stepAmongButtons(event.key);
    } else if (event.key === "Escape") this.#entry.cancel();
    else if (!this.#entry.press(event.key)) return;
    this.#showEntry();
  }

  #showEntry(complaint = "") {
    const [drawing, entry] = [this.#shown?.drawing, this.#entry];
    this.showTurnInTitle(entry.step !== "idle");
    if (!drawing) return;
    showMoveButtons(drawing.offer(entry), entry, (move) => this.#choose(move));
    this.#showKeys(drawing);
    if (this.view) say(byId("prompt"), complaint + this.#prompt(this.view, drawing));
  }

  /** The buttons that finish or cancel a half-made move. @param {Drawing} drawing */
  #showKeys(drawing) {
    const entry = this.#entry;
    const halfMade = entry.picked === null ? [] : [...entry.keys, "Cancel"];
    const labels = entry.proposed ? ["Play", "Cancel"] : halfMade;
    if (byId("keys").textContent === labels.join("")) return;
    const press = (/** @type {string} */ label) => {
      drawing.focusChoice(entry);
      if (label === "Play") entry.confirm();
      else if (!entry.press(label)) entry.cancel();
      this.#showEntry();
    };
    const keys = labels.map((label) =>
      button(label, () => press(label), { class: label !== "Cancel" && "primary" }),
    );
    fill(byId("keys"), ...keys);
  }

  /** @param {View} view @param {Drawing} drawing */
  #prompt(view, drawing) {
    if (view.verdict) return view.verdict;
    if (this.standstill) return this.standstill;
    if (view.paused) return "Play is paused.";
    const marksLeft = view.left_in_turn ? ` You have ${view.left_in_turn} to place.` : "";
    if (this.#entry.step !== "idle") return drawing.instruction(this.#entry) + marksLeft;
    const movers = moversOf(view);
    // The player's own turn is told once, when it is offered.
    if (!movers.length || movers.some((seat) => seat === this.seat)) return "";
    const names = listed(movers.map((seat) => view.seats[seat].name));
    if (this.#isOut) return `You are out, and look on. ${names} to move.`;
    const { sealed } = this.#entry;
    return sealed === null ? `${names} to move.` : `You chose ${sealed}. Waiting for ${names}.`;
  }

  #showClocks() {
    if (this.view && !this.view.outcome && !this.standstill)
      showClocks(this.view, (performance.now() - this.#viewCameAt) / 1000);
  }

  /** @param {string} text @param {MatchEvent} [event] */
  #log(text, event) {
    const log = byId("log");
    if (event && followsOn(event, this.#lastLogged))
      log.lastElementChild?.append(html("span", {}, ` ${text}`));
    else log.append(html("p", {}, text));
    this.#lastLogged = event;
    log.scrollTop = log.scrollHeight;
  }
}
