// A person's controls. They are made from the choices that the server lists, so no request draws a fine.

import { confirmed } from "../dialogs.js";
import { button, byId, fill, html, say } from "../dom.js";
import { park } from "../focus.js";
import { dollars } from "./values.js";

/** @import { Choice, RoadGame } from "./values.js" */
/** @typedef {(request: Record<string, unknown>) => void} Ask */

/** @param {Choice} choice @param {Ask} ask */
function trade({ label, request, most = 1, cents = 0 }, ask) {
  const attributes = {
    type: "number",
    min: 1,
    max: most,
    value: most,
    required: true,
    "aria-label": `How many to ${label}`,
  };
  const quantity = /** @type {HTMLInputElement} */ (html("input", attributes));
  const submit = html("button", { class: "primary" });
  const price = () =>
    fill(
      submit,
      `${label} for ${dollars(Math.abs(Math.round((quantity.valueAsNumber * cents) / 100)) || 0)}`,
    );
  const form = html("form", { class: "trade" }, quantity, submit);
  price();
  quantity.addEventListener("input", price);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask({ ...request, requested_quantity: quantity.valueAsNumber });
  });
  return form;
}

/** @param {RoadGame} game @param {string} name @param {Choice} choice @param {Ask} ask */
function control(game, name, choice, ask) {
  if (choice.most) return trade(choice, ask);
  if (name === "union_hall")
    return button(
      "Union Hall",
      async () => (await confirmed(`${choice.label}?`, "Go there")) && ask(choice.request),
    );
  const element = button(choice.label, () => ask(choice.request));
  const model = game.truck_types[name];
  if (model)
    element.append(
      html("small", { class: "soft" }, `up to ${model.max_dist} stops, carries ${model.max_weight}`),
    );
  return element;
}

export class Cab {
  /** Null while it is not this page's turn. @type {Record<string, Choice> | null} */
  #choices = null;
  #turnEnds = 0;

  /** @param {Ask} ask */
  constructor(ask) {
    /** @type {Ask} */
    this.ask = (request) => this.#choices && ask(request);
    setInterval(() => this.#showSeconds(), 250);
    document.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @param {RoadGame} game @param {Record<string, Choice>} choices @param {number} seconds */
  offer(game, choices, seconds) {
    this.#turnEnds = performance.now() + 1000 * seconds;
    if (this.#choices) return;
    this.#choices = choices;
    const rank = (/** @type {string} */ name) => ["union_hall", "pass"].indexOf(name);
    const names = Object.keys(choices)
      .filter((name) => name !== "drive")
      .sort((a, b) => rank(a) - rank(b));
    fill(byId("choices"), ...names.map((name) => control(game, name, choices[name], this.ask)));
    const task = choices.drive ? "Your turn: pick a lit stop to drive to, or trade." : "Your turn.";
    say(byId("prompt"), choices.pass ? task : "Choose your truck.");
    this.#showSeconds();
  }

  /** @param {string} why */
  wait(why) {
    // The focus waits in the cab, from where Tab reaches the next turn's buttons.
    if (document.activeElement?.closest("#choices, .stop")) park(byId("cab"));
    this.#choices = null;
    fill(byId("choices"));
    say(byId("prompt"), why);
    this.#showSeconds();
  }

  /** @param {number} stop */
  driveTo(stop) {
    const drive = this.#choices?.drive;
    if (drive?.stops?.includes(stop)) this.ask({ ...drive.request, to_stop: stop });
  }

  #showSeconds() {
    const left = Math.max(0, Math.ceil((this.#turnEnds - performance.now()) / 1000));
    say(byId("seconds"), this.#choices ? `${left} s` : "");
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
