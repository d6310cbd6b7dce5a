// How a player is written, on every page alike.

import { html } from "./dom.js";

/** @param {string} word */
export const badge = (word, style = "") => html("span", { class: `badge ${style}` }, word);

/** Cut short where it does not fit. @param {string} name */
export const playerName = (name) => html("bdi", { class: "clipped", title: name }, name);

/** @param {{name: string, kind: string, present?: boolean}} player */
export const nameAndBadges = ({ name, kind, present }) => [
  playerName(name),
  kind !== "person" && badge(kind === "house" ? "house bot" : "bot", "kind"),
  present === false && badge("offline", "bad"),
];

/** @param {number} value */
export function points(value) {
  const fraction = { 0.25: "¼", 0.5: "½", 0.75: "¾" }[value % 1];
  return fraction ? `${Math.trunc(value) || ""}${fraction}` : String(value);
}
