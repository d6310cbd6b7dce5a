// A person's controls. They are made from the choices that the server lists, so no request draws a fine.

import { confirmed } from "../dialogs.js";
import { button, byId, fill, html } from "../dom.js";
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

/** @param {RoadGame} game @param {Record<string, Choice>} choices @param {Ask} ask */
export function showChoices(game, { drive, ...choices }, ask) {
  const rank = (/** @type {string} */ name) => ["union_hall", "pass"].indexOf(name);
  const names = Object.keys(choices).sort((a, b) => rank(a) - rank(b));
  fill(byId("choices"), ...names.map((name) => control(game, name, choices[name], ask)));
}
