// One live game of Truckin'. It follows changed values, and offers a person's truck its choices.

import { call } from "../api.js";
import { byId, html, say } from "../dom.js";
import { Follower } from "../follower.js";
import { Cab } from "./cab.js";
import { Display, HEADLINES } from "./display.js";
import { dollars, patched, trucksOf } from "./values.js";

/** @import { Message } from "../link.js" */
/** @import { RoadEvent, RoadGame, RoadView } from "./values.js" */

const SPOKEN_LINES = 10;

/** @extends {Follower<RoadView>} */
export class RoadTable extends Follower {
  /** @type {Display | null} */
  #display = null;
  #inStep = false;
  #cab = new Cab((request) => {
    this.withdrawOffer();
    this.request(request);
  });

  /** @param {(message: Message) => void} send */
  constructor(send) {
    super(send, { question: "Take your truck out of this game?", request: { type: "remove_player" } });
    addEventListener("resize", () => this.#display?.resize());
  }

  /** Shows a road on which no game has begun. @param {RoadGame} game @param {RoadView} view */
  preview(game, view) {
    this.open("");
    this.#display = new Display(game);
    this.#display.show(view);
    byId("rules").closest("details")?.toggleAttribute("open", true);
    this.#showLinks();
  }

  /** @param {Message} message */
  take(message) {
    if (message.type === "view") this.#takeView(message);
    else if (message.type === "changes") this.#takeChanges(message);
    else if (message.type === "your_turn") this.#takeTurn(message.seconds);
    else if (message.message) this.#display?.tell([{ n: 0, type: message.type, text: message.message }]);
  }

  withdrawOffer() {
    this.#cab.wait(this.standstill || (this.view?.paused ? "Play is paused." : ""));
    this.#display?.offer([]);
    this.showTurnInTitle(false);
  }

  forget() {
    super.forget();
    this.#inStep = false;
  }

  /** @param {Message} message */
  #takeView({ game, view, events }) {
    if (game && !this.view) this.#display = new Display(game, (stop) => this.#cab.driveTo(stop));
    const chart = this.#display?.chart;
    if (!chart || !(game || this.view)) return;
    byId("rules").closest("details")?.toggleAttribute("open", false);
    if (view.game.clock)
      call("GET", `/api/matches/${this.match}/cash`).then(
        (history) => {
          chart.recall(history);
          chart.show(this.view ?? view);
        },
        () => {},
      );
    this.#inStep = true;
    this.#show(view, events, false);
  }

  /** @param {Message} message */
  #takeChanges({ after, changes, events }) {
    if (!this.#inStep) return;
    this.#inStep = after === this.heard;
    if (this.#inStep) this.#show(patched(this.view, changes), events, true);
    else this.catchUp();
  }

  /** @param {RoadView} view @param {RoadEvent[]} events @param {boolean} live */
  #show(view, events, live) {
    const display = /** @type {Display} */ (this.#display);
    this.moveOn(view);
    display.chart.note(view);
    display.show(view, live ? events : [], this.seat);
    display.tell(events.filter((event) => event.n > this.heard));
    if (live) this.#speak(events);
    this.heard = Math.max(this.heard, events.at(-1)?.n ?? 0);
    this.#showLinks();
  }

  /** The whole commentary runs faster than speech, so a screen reader gets the headlines and the player's own truck. @param {RoadEvent[]} events */
  #speak(events) {
    const news = byId("news");
    for (const { type, seat, routine, text } of events)
      if (!routine && (HEADLINES.includes(type) || (this.seat !== null && seat === this.seat)))
        news.append(html("p", {}, text));
    while (news.childElementCount > SPOKEN_LINES) news.firstChild?.remove();
  }

  #showLinks() {
    const view = this.view;
    const truck = view && this.seat !== null ? trucksOf(view)[this.seat] : undefined;
    byId("cab").hidden = byId("resign").hidden =
      !truck || truck.status === "removed" || Boolean(view?.outcome);
    say(
      byId("dashboard"),
      truck?.status === "driving"
        ? `You are at stop ${truck.stop}, with ${dollars(truck.cash)} and ${truck.fuel} fuel.`
        : "",
    );
    Object.assign(byId("replay-link"), { hidden: !view?.outcome, href: `/matches/${this.match}` });
    Object.assign(byId("save-link"), {
      hidden: !view || Boolean(view.outcome),
      href: `/api/matches/${this.match}/world.json`,
    });
  }

  /** @param {number} seconds */
  #takeTurn(seconds) {
    if (!this.#display || !this.view) return;
    this.#cab.offer(this.#display.game, this.view.choices, seconds);
    this.#display.offer(this.view.choices.drive?.stops ?? []);
    this.showTurnInTitle(true);
    if (innerWidth < 960) document.querySelector(".stop.here")?.scrollIntoView({ block: "center" });
  }
}
