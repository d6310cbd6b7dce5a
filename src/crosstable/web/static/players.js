// How a player is written, on every page alike.

import { html } from "./dom.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };

/** @param {string} word */
export const badge = (word, style = "") => html("span", { class: `badge ${style}` }, word);

/** Cut short where it does not fit. @param {string} name */
export const playerName = (name) => html("bdi", { class: "clipped", title: name }, name);

/** @param {{name: string, kind: string, present?: boolean}} player */
export const nameAndBadges = ({ name, kind, present }) => [
  playerName(name),
  kind !== "person" && badge(kind === "house" ? "house bot" : "bot", "kind"),
  // A house bot cannot be offline, but may take some seconds to compile its search before it sits.
  present === false && (kind === "house" ? badge("getting ready") : badge("offline", "bad")),
];

/** @param {number} place */
export const ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {number} value */
export function points(value) {
  const fraction = { 0.25: "¼", 0.5: "½", 0.75: "¾" }[value % 1];
  return fraction ? `${Math.trunc(value) || ""}${fraction}` : String(value);
}
