// One live game of Truckin'. It follows changed values, and offers a person's truck its choices.

import { call } from "../api.js";
import { byId, fieldById, html, say } from "../dom.js";
import { Follower } from "../follower.js";
import { Cab } from "./cab.js";
import { forgetMishaps, showAdvice, showDashboard, tellMishaps } from "./dashboard.js";
import { Display, HEADLINES } from "./display.js";
import { fillGuide } from "./guide.js";
import { patched, trucksOf } from "./values.js";

/** @import { Message } from "../link.js" */
/** @import { Advice, RoadEvent, RoadGame, RoadView } from "./values.js" */

const SPOKEN_LINES = 10;
const NARROW = matchMedia("(max-width: 59.99rem)");

/** On a phone the cab covers the foot of the screen. @param {Element} stop */
function centreAboveCab(stop) {
  const { top, bottom } = stop.getBoundingClientRect();
  scrollBy(0, (top + bottom - (innerHeight - byId("cab").offsetHeight)) / 2);
}

/** @extends {Follower<RoadView>} */
export class RoadTable extends Follower {
  /** @type {Display | null} */
  #display = null;
  #inStep = false;
  /** @type {Advice | null} */
  #advice = null;
  /** It outlasts `seat`, which the server takes away with the truck. @type {{match: string, seat: number} | null} */
  #lastSeat = null;
  /** Why each truck that is out of the game left it, by seat. @type {Map<number, string>} */
  #departures = new Map();
  /** The stop to which a phone has been scrolled. */
  #stopInView = 0;
  #cab = new Cab((request) => {
    forgetMishaps();
    this.withdrawOffer();
    this.request(request);
  });

  /** @param {(message: Message) => void} send */
  constructor(send) {
    super(send, { question: "Take your truck out of this game?", request: { type: "remove_player" } });
    byId("deals").toggleAttribute("open", !NARROW.matches);
    byId("road").addEventListener("focusin", () => {
      const byKeyboard = byId("road").querySelector(":focus-visible");
      if (byKeyboard && NARROW.matches) centreAboveCab(byKeyboard);
    });
    addEventListener("resize", () => this.#display?.resize());
  }

  /** Shows a road on which no game has begun. @param {RoadGame} game @param {RoadView} view */
  preview(game, view) {
    this.open("");
    this.#display = new Display(game);
    fillGuide(game);
    this.#display.show(view);
    byId("rules").closest("details")?.toggleAttribute("open", true);
    this.#showCab();
    this.#showLinks();
  }

  /** @param {Message} message */
  take(message) {
    if (message.type === "view") this.#takeView(message);
    else if (message.type === "changes") this.#takeChanges(message);
    else if (message.type === "advice") this.#advice = /** @type {Advice & Message} */ (message);
    else if (message.type === "your_turn") this.#takeTurn(message.seconds);
    else if (message.message) this.#display?.tell([{ n: 0, type: message.type, text: message.message }]);
  }

  withdrawOffer() {
    this.#cab.wait(this.standstill || (this.view?.paused ? "Play is paused." : ""));
    this.#display?.offer([]);
    this.showTurnInTitle(false);
    byId("road").classList.toggle("stale", Boolean(this.standstill));
    fieldById("resign").disabled = Boolean(this.standstill);
  }

  forget() {
    super.forget();
    this.#inStep = false;
    this.#departures.clear();
    this.#stopInView = 0;
    forgetMishaps();
    showAdvice(null);
  }

  /** @param {Message} message */
  #takeView({ game, view, events }) {
    if (game && !this.view) {
      this.#display = new Display(game, (stop) => this.#cab.driveTo(stop));
      fillGuide(game);
    }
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
    const justEnded = view.outcome && this.view && !this.view.outcome;
    this.moveOn(view);
    display.chart.note(view);
    display.show(view, live ? events : [], this.seat);
    display.tell(events.filter((event) => event.n > this.heard));
    if (live) this.#speak(events);
    if (live) tellMishaps(events.filter((event) => event.seat === this.seat));
    for (const { type, seat, text } of events) if (type === "remove_player") this.#departures.set(seat, text);
    this.heard = Math.max(this.heard, events[events.length - 1]?.n ?? 0);
    this.#showCab();
    this.#showLinks();
    if (justEnded && this.#stopInView) scrollTo(0, 0); // The result is at the top.
  }

  /** The whole commentary runs faster than speech, so a screen reader gets the headlines and the player's own truck. @param {RoadEvent[]} events */
  #speak(events) {
    const news = byId("news");
    for (const { type, seat, routine, text } of events)
      if (!routine && (HEADLINES.includes(type) || (this.seat !== null && seat === this.seat)))
        news.append(html("p", {}, text));
    while (news.childElementCount > SPOKEN_LINES) news.firstChild?.remove();
  }

  #showCab() {
    const view = this.view;
    if (this.seat !== null) this.#lastSeat = { match: this.match, seat: this.seat };
    const truck = view && this.#lastSeat?.match === this.match ? trucksOf(view)[this.#lastSeat.seat] : null;
    const out = truck?.status === "removed";
    const drives = Boolean(truck && !out && this.seat !== null && !view?.outcome);
    byId("resign").hidden = byId("driving").hidden = !drives;
    byId("off-the-road").hidden = !out;
    byId("cab").hidden = !(drives || out);
    byId("table").classList.toggle("driven", drives);
    say(byId("departure"), (out && this.#departures.get(truck.seat)) || "");
    if (view && truck && this.#display) showDashboard(this.#display.game, view, truck);
  }

  #showLinks() {
    const view = this.view;
    Object.assign(byId("replay-link"), { hidden: !view?.outcome, href: `/matches/${this.match}` });
    Object.assign(byId("save-link"), {
      hidden: !view || Boolean(view.outcome),
      href: `/api/matches/${this.match}/world.json`,
    });
  }

  /** @param {number} seconds */
  #takeTurn(seconds) {
    if (!this.#display || !this.view) return;
    const advice = this.#advice?.turn === this.view.turn ? this.#advice : null;
    this.#cab.offer(this.#display.game, this.view.choices, advice, seconds);
    this.#display.offer(this.view.choices.drive?.stops ?? [], advice?.goal ?? 0);
    this.showTurnInTitle(true);
    if (NARROW.matches) this.#scrollToTruck();
  }

  /** Only once at each stop, so that the driver can look round. */
  #scrollToTruck() {
    const here = document.querySelector(".stop.here");
    const stop = Number(here?.getAttribute("data-stop"));
    if (here && stop !== this.#stopInView) centreAboveCab(here);
    this.#stopInView = stop;
    if (here) history.scrollRestoration = "manual"; // After a reload it is the truck that must be in view.
  }
}
