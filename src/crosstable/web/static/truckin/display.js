// A game of Truckin' on a page, live or replayed: the road, the clock, the gauges, the chart and the commentary.

import { byId, fill, html } from "../dom.js";
import { Chart } from "./chart.js";
import { gauges } from "./gauges.js";
import { Road } from "./road.js";
import { Traffic } from "./traffic.js";
import { colourOf, timeLeft, trucksOf } from "./values.js";

/** @import { RoadEvent, RoadGame, RoadView } from "./values.js" */

const COMMENTARY_LINES = 60;
export const HEADLINES = ["robbery", "break_cargo", "remove_player", "game_over", "ended"];

/** A row of the road is as long as its signs stay legible. @param {RoadGame} game */
const columnsFor = (game) => Math.max(4, Math.min(game.columns, Math.floor(byId("road").clientWidth / 72)));

export class Display {
  /** @type {RoadView | null} */
  #view = null;
  /** @type {number[]} */
  #offered = [];
  #goal = 0;
  /** @type {number | null} */
  #own = null;

  /** @param {RoadGame} game @param {(stop: number) => void} choose */
  constructor(game, choose = () => {}) {
    byId("table").hidden = false;
    this.game = game;
    this.choose = choose;
    this.chart = new Chart(game.settings.duration);
    this.traffic = this.#layRoad();
    fill(byId("chart"), this.chart.element);
    fill(byId("rules"), game.rules);
    fill(byId("log"));
  }

  /**
   * @param {RoadView} view
   * @param {RoadEvent[]} events They led to the view, and are acted out.
   * @param {number | null} own The seat that this page plays.
   */
  show(view, events = [], own = this.#own) {
    const { game, traffic } = this;
    this.#view = view;
    this.#own = own;
    traffic.road.show(view);
    traffic.show(view, events, own);
    this.chart.show(view);
    const trucks = trucksOf(view);
    trucks.sort((a, b) => (view.outcome ? view.outcome.places[a.seat] - view.outcome.places[b.seat] : 0));
    fill(byId("gauges"), ...trucks.map((truck) => gauges(game, view, truck, truck.seat === own)));
    byId("gauges").classList.toggle("crowded", trucks.length > 6);
    byId("chart").hidden = trucks.length === 0;
    Object.assign(byId("time"), { max: game.settings.duration, value: view.game.clock });
    const time = view.paused ? `Paused, with ${timeLeft(view)}` : timeLeft(view);
    fill(
      byId("time-left"),
      view.verdict ?? (view.game.phase === "waiting" ? "The road is not open yet" : time),
    );
  }

  /** The latest is on top. @param {RoadEvent[]} events */
  tell(events) {
    const log = byId("log");
    for (const event of events.filter((each) => !each.routine).slice(-COMMENTARY_LINES)) {
      const colour = typeof event.seat === "number" ? colourOf(event.seat) : "";
      const text = event.type === "printed" ? html("samp", { class: "printed" }, event.text) : event.text;
      log.prepend(
        html("p", { class: `${colour} ${HEADLINES.includes(event.type) ? "headline" : ""}` }, text),
      );
    }
    while (log.childElementCount > COMMENTARY_LINES) log.lastChild?.remove();
  }

  /** @param {number[]} stops @param {number} goal The stop that the driver is advised to make for. */
  offer(stops, goal = 0) {
    if (!stops.length && !this.#offered.length && this.#own === null) return;
    this.#offered = stops;
    this.#goal = goal;
    const own = this.#view && this.#own !== null ? trucksOf(this.#view)[this.#own] : null;
    this.traffic.road.offer(stops, own?.stop ?? 0, goal);
  }

  resize() {
    if (!this.#view || columnsFor(this.game) === this.traffic.road.columns) return;
    this.traffic = this.#layRoad();
    this.show(this.#view);
    this.offer(this.#offered, this.#goal);
  }

  #layRoad() {
    const road = new Road(this.game, columnsFor(this.game), this.choose);
    fill(byId("road"), road.element);
    return new Traffic(road);
  }
}
