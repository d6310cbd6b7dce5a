// A person's controls. They are made from the server's choices and its advice, so no request draws a fine.

import { confirmed } from "../dialogs.js";
import { button, byId, fill, html, say } from "../dom.js";
import { park } from "../focus.js";
import { showAdvice } from "./dashboard.js";
import { TurnTimer } from "./turn-timer.js";
import { dollars } from "./values.js";

/** @import { Advice, Choice, RoadGame } from "./values.js" */

/** Whether two requests are the same but for their quantity. @param {Record<string, any>} one @param {Record<string, any>} other */
const alike = (one, other) =>
  ["type", "truck_type", "cargo_position", "to_stop"].every((field) => one[field] === other[field]);

export class Cab {
  /** Null while it is not this page's turn. @type {Record<string, Choice> | null} */
  #choices = null;
  /** Quantities that were typed at this stop, by the name of their choice. @type {Map<string, number>} */
  #typed = new Map();
  #timer = new TurnTimer();

  /** @param {(request: Record<string, any>) => void} ask */
  constructor(ask) {
    /** @param {Record<string, any>} request */
    this.ask = (request) => {
      if (!this.#choices) return;
      if (request.type !== "buy" && request.type !== "sell") this.#typed.clear();
      ask(request);
    };
    document.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @param {RoadGame} game @param {Record<string, Choice>} choices @param {Advice | null} advice @param {number} seconds */
  offer(game, choices, advice, seconds) {
    this.#timer.start(seconds);
    if (this.#choices) return;
    this.#choices = choices;
    const { drive, union_hall: unionHall, pass, ...others } = choices;
    const isAdvised = (/** @type {Choice} */ choice) =>
      Boolean(advice && alike(choice.request, advice.request));
    const style = (/** @type {Choice} */ choice) => ({ class: isAdvised(choice) && "primary" });
    const controls = Object.entries(others).map(([name, choice]) =>
      choice.most
        ? this.#trade(name, choice, isAdvised(choice) ? advice?.request.requested_quantity : undefined)
        : this.#truck(game, choice, style(choice)),
    );
    const move = advice?.request.type === "move" && !(unionHall && isAdvised(unionHall)) ? advice : null;
    const startAfresh = async () =>
      (await confirmed(`${unionHall.label}?`, "Go there")) && this.ask(unionHall.request);
    fill(
      byId("choices"),
      ...controls,
      move && button(move.label, () => this.ask(move.request), { class: "primary advised-move" }),
      unionHall && button("Union Hall", startAfresh, style(unionHall)),
      pass && button(pass.label, () => this.ask(pass.request), style(pass)),
    );
    byId("choices").querySelector(".primary")?.setAttribute("aria-describedby", "advice");
    byId("choices").style.minHeight = "";
    showAdvice(advice, !move);
    byId("cab").classList.remove("waiting");
    say(
      byId("prompt"),
      pass ? `Your turn${drive ? ": pick a stop or a button" : ""}.` : "Choose your truck.",
    );
  }

  /** @param {string} why */
  wait(why) {
    // The focus waits in the cab, from where Tab reaches the next turn's buttons.
    if (document.activeElement?.closest("#choices, .stop")) park(byId("cab"));
    // The cab keeps its height, or it would jump twice a turn.
    if (this.#choices) byId("choices").style.minHeight = `${byId("choices").offsetHeight}px`;
    this.#choices = null;
    fill(byId("choices"));
    byId("cab").classList.add("waiting");
    say(byId("prompt"), why);
    this.#timer.stop();
  }

  /** @param {number} stop */
  driveTo(stop) {
    const drive = this.#choices?.drive;
    if (drive?.stops?.includes(stop)) this.ask({ ...drive.request, to_stop: stop });
  }

  /** @param {RoadGame} game @param {Choice} choice @param {{class: string | false}} style */
  #truck(game, { label, request }, style) {
    const model = game.truck_types[request.truck_type];
    const element = button(label, () => this.ask(request), style);
    element.classList.add("model");
    element.append(
      html(
        "small",
        {},
        `up to ${model.max_dist} stops a move, carries ${model.max_weight}, burns ${model.fuel_per_stop} fuel a stop`,
      ),
    );
    return element;
  }

  /** @param {string} name @param {Choice} choice @param {number | undefined} advised The quantity, if this trade is advised. */
  #trade(name, { label, request, most = 1, cents = 0 }, advised) {
    const attributes = {
      type: "number",
      min: 1,
      max: most,
      value: Math.min(most, this.#typed.get(name) ?? advised ?? most),
      required: true,
      "aria-label": `How many to ${label}`,
    };
    const quantity = /** @type {HTMLInputElement} */ (html("input", attributes));
    const submit = html("button", { class: advised !== undefined && "primary" });
    const price = () =>
      fill(
        submit,
        `${label} for ${dollars(Math.abs(Math.round((quantity.valueAsNumber * cents) / 100)) || 0)}`,
      );
    const form = html("form", { class: "trade" }, quantity, submit);
    price();
    quantity.addEventListener("input", () => {
      if (quantity.validity.valid) this.#typed.set(name, quantity.valueAsNumber);
      price();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask({ ...request, requested_quantity: quantity.valueAsNumber });
    });
    return form;
  }

  /** Left and right go to the next lit stop down or up the road. @param {KeyboardEvent} event */
  #step(event) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way || event.altKey || event.metaKey || document.activeElement?.closest("input, select, dialog"))
      return;
    const from = document.querySelector(".stop:focus") ?? document.querySelector(".stop.here");
    const ahead = (/** @type {number} */ stop) => way * (stop - Number(from?.getAttribute("data-stop")));
    const stops = this.#choices?.drive?.stops ?? [];
    const [next] = stops.filter((stop) => ahead(stop) > 0).sort((a, b) => ahead(a) - ahead(b));
    if (!next) return;
    event.preventDefault();
    /** @type {SVGElement} */ (document.querySelector(`[data-stop="${next}"]`)).focus();
  }
}
