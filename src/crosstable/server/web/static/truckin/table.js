// One live game of Truckin'. It follows changed values, and offers a person's truck its choices.

import { call } from "../api.js";
import { confirmed } from "../dialogs.js";
import { byId, fill } from "../dom.js";
import { STANDSTILLS } from "../link.js";
import { showChoices } from "./cab.js";
import { Display } from "./display.js";
import { dollars, patched, trucksOf } from "./values.js";

/** @import { Message } from "../link.js" */
/** @import { RoadGame, RoadView } from "./values.js" */

export class RoadTable {
  match = "";
  /** @type {RoadView | null} */
  view = null;
  /** @type {Display | null} */
  #display = null;
  /** @type {number | null} */
  #seat = null;
  #heard = 0;
  #inStep = false;
  #standstill = "";
  /** When this page's turn runs out; 0 while it is not its turn. */
  #turnEnds = 0;

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
    addEventListener("resize", () => this.#display?.resize());
    setInterval(() => this.#showPrompt(), 250);
    byId("resign").addEventListener("click", async () => {
      if (await confirmed("Take your truck out of this game?", "Leave the game"))
        this.#request({ type: "remove_player" });
    });
  }

  /** `seat` is null for a spectator. @param {string} match @param {number | null} seat */
  open(match, seat) {
    if (match !== this.match) {
      this.match = match;
      this.#display = this.view = null;
      this.#heard = 0;
      this.#inStep = false;
      this.#endTurn();
    }
    this.#seat = seat;
  }

  /** Shows a road on which no game has begun. @param {RoadGame} game @param {RoadView} view */
  preview(game, view) {
    this.open("", null);
    this.#display = new Display(game);
    this.#display.show(view);
    byId("rules").closest("details")?.toggleAttribute("open", true);
    this.#showLinks();
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "seated") this.open(message.match, message.playing ? message.seat : null);
    else if (message.type in STANDSTILLS) this.#stopOrGo(message.type);
    else if (message.match !== this.match) return;
    else if (message.reason === "not_found") this.#close();
    else if (message.type === "view") this.#takeView(message);
    else if (message.type === "changes") this.#takeChanges(message);
    else if (message.type === "your_turn" && message.turn === this.view?.turn)
      this.#takeTurn(message.seconds);
    else if (message.message) this.#display?.tell([{ n: 0, type: message.type, text: message.message }]);
  }

  /** @param {string} news */
  #stopOrGo(news) {
    this.#standstill = STANDSTILLS[news];
    this.#endTurn();
    if (this.#heard && !this.#standstill) this.#catchUp();
  }

  #catchUp() {
    this.send({ type: "follow", match: this.match, after: this.#heard });
  }

  #close() {
    this.open("", null);
    byId("table").hidden = true;
  }

  /** @param {Message} message */
  #takeView({ game, view, events }) {
    // A whole log replaces ours, since a server that was restored from a backup has another.
    if (game && (!this.#display || events[0]?.n === 1)) {
      this.#display = new Display(game, (stop) => this.#driveTo(stop));
      this.#heard = 0;
      this.#endTurn();
    }
    const chart = this.#display?.chart;
    if (!chart) return;
    byId("rules").closest("details")?.toggleAttribute("open", false);
    if (view.game.clock)
      call("GET", `/api/matches/${this.match}/cash`).then(
        (history) => {
          chart.recall(history);
          chart.show(this.view?.game.clock ?? 0);
        },
        () => {},
      );
    this.#inStep = true;
    this.#show(view, events, false);
  }

  /** @param {Message} message */
  #takeChanges({ after, changes, events }) {
    if (!this.#inStep) return;
    this.#inStep = after === this.#heard;
    if (this.#inStep) this.#show(patched(this.view, changes), events, true);
    else this.#catchUp();
  }

  /** @param {RoadView} view @param {import("./values.js").RoadEvent[]} events @param {boolean} live */
  #show(view, events, live) {
    const display = /** @type {Display} */ (this.#display);
    if (view.turn !== this.view?.turn || view.paused || view.outcome) this.#endTurn();
    this.view = view;
    display.own = this.#seat === null ? [] : [this.#seat];
    display.chart.note(view);
    display.show(view, live ? events : []);
    display.tell(events.filter((event) => event.n > this.#heard));
    this.#heard = Math.max(this.#heard, events.at(-1)?.n ?? 0);
    this.#showLinks();
  }

  #showLinks() {
    const view = this.view;
    const truck = view && this.#seat !== null ? trucksOf(view)[this.#seat] : undefined;
    byId("cab").hidden = byId("resign").hidden =
      !truck || truck.status === "removed" || Boolean(view?.outcome);
    fill(
      byId("dashboard"),
      truck?.status === "driving" && `You have ${dollars(truck.cash)} and ${truck.fuel} fuel.`,
    );
    Object.assign(byId("replay-link"), { hidden: !view?.outcome, href: `/matches/${this.match}` });
    Object.assign(byId("save-link"), {
      hidden: !view || Boolean(view.outcome),
      href: `/api/matches/${this.match}/world.json`,
    });
  }

  /** @param {number} seconds */
  #takeTurn(seconds) {
    if (!this.#display || !this.view || this.#standstill) return;
    if (!this.#turnEnds)
      showChoices(this.#display.game, this.view.choices, (request) => this.#answer(request));
    this.#turnEnds = performance.now() + 1000 * seconds;
    this.#display.offer(this.view.choices.drive?.stops ?? []);
    if (innerWidth < 960) document.querySelector(".stop.here")?.scrollIntoView({ block: "center" });
    this.#showPrompt();
  }

  #endTurn() {
    this.#turnEnds = 0;
    this.#display?.offer([]);
    fill(byId("choices"));
    this.#showPrompt();
  }

  #showPrompt() {
    const choices = this.view?.choices;
    const task = choices?.pass
      ? choices.drive
        ? "Your turn: pick a lit stop to drive to, or trade."
        : "Your turn."
      : "Choose your truck.";
    const wait = this.#standstill || (this.view?.paused ? "Play is paused." : "Waiting for the others…");
    const prompt = this.#turnEnds ? task : wait;
    if (byId("prompt").textContent !== prompt) fill(byId("prompt"), prompt);
    fill(
      byId("seconds"),
      this.#turnEnds > 0 && `${Math.max(0, Math.ceil((this.#turnEnds - performance.now()) / 1000))} s`,
    );
  }

  /** @param {number} stop */
  #driveTo(stop) {
    const drive = this.view?.choices.drive;
    if (drive?.stops?.includes(stop)) this.#answer({ ...drive.request, to_stop: stop });
  }

  /** @param {Record<string, unknown>} request */
  #answer(request) {
    if (!this.#turnEnds) return;
    this.#endTurn();
    this.#request(request);
  }

  /** @param {Record<string, unknown>} request */
  #request(request) {
    this.send({ type: "request", match: this.match, seat: this.#seat, turn: this.view?.turn, request });
  }
}
