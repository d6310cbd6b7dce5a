// The analysis of a variation, as the editor shows it.

import "./measures.js";
import { Board } from "./board.js";
import { dataTable, html } from "./dom.js";
import { readMove } from "./move-entry.js";

/** @typedef {import("./measures.js").Estimate} Estimate */
/** @typedef {{games: number, first: Estimate, second: Estimate, draw: Estimate, length: Estimate} | null} Rates */

/** Best for the first player first. An opening that is not proven may be better than any but a win. */
const SYMBOLS = { first: "w", null: "?", draw: "d", second: "l" };

/**
 * @param {{value: string | null, win_in: number | null, openings: Record<string, string | null>,
 *   random_play: Rates, strong_play: Rates, measures: object | null, fitness: string}} verdict
 * @param {import("./board.js").Layout} game
 * @param {import("./board.js").Marks} view
 * @param {string} proxies The warning that goes with the measures.
 */
export function verdictParts(verdict, game, view, proxies) {
  const plays = [verdict.random_play, verdict.strong_play];
  /** @type {(key: "first" | "second" | "draw" | "length", scale: number, unit: string) => string[]} */
  const row = (key, scale, unit) =>
    plays.map((rates) => {
      if (!rates) return "–";
      const [mean, low, high] = [rates[key].mean, rates[key].low, rates[key].high].map((n) =>
        (n * scale).toFixed(unit ? 0 : 1),
      );
      return `${mean}${unit} (${low}–${high})`;
    });
  const rows = [
    ["First wins", ...row("first", 100, "%")],
    ["Second wins", ...row("second", 100, "%")],
    ["Draws", ...row("draw", 100, "%")],
    ["Moves", ...row("length", 1, "")],
    ["Games", ...plays.map((rates) => String(rates?.games ?? "too few"))],
  ];
  const key =
    "After the best first move on each cell, the first player Wins, Draws or Loses; ? is not proven.";
  const openings = [
    html("div", { class: "openings" }, openingsBoard(verdict.openings, game, view)),
    html("p", { class: "soft small" }, key),
  ];
  return [
    html("p", {}, html("strong", {}, verdict.fitness)),
    html("p", { class: "soft small" }, `${proxies} Lines and brackets are 95% intervals.`),
    verdict.measures && html("game-measures", { "data-measures": JSON.stringify(verdict.measures) }),
    html("p", {}, html("strong", {}, valueText(verdict.value, verdict.win_in))),
    ...(Object.values(verdict.openings).some(Boolean) ? openings : []),
    dataTable(["Results", "Random play", "Strong play"], rows, 1),
  ];
}

/** @param {string | null} value @param {number | null} winIn */
function valueText(value, winIn) {
  if (value === null) return "It could not be solved in the time.";
  if (value === "draw") return "With best play it is a draw.";
  return `With best play the ${value} player wins${winIn === null ? "" : `, by move ${winIn}`}.`;
}

/** @param {Record<string, string | null>} openings @param {import("./board.js").Layout} game @param {import("./board.js").Marks} view */
function openingsBoard(openings, game, view) {
  const board = new Board(game);
  const state = [...view.state];
  for (const [value, symbol] of Object.entries(SYMBOLS).reverse()) {
    for (const move of Object.keys(openings).filter((each) => String(openings[each]) === value)) {
      const landing = board
        .cellsOf(readMove(move).pick)
        .reverse()
        .find((cell) => view.state[cell] === ".");
      if (landing !== undefined) state[landing] = symbol;
    }
  }
  board.show({ ...view, state: state.join("") });
  board.element.setAttribute(
    "aria-label",
    `First moves: ${Object.entries(openings)
      .map(([move, value]) => `${move} ${value ?? "unknown"}`)
      .join(", ")}`,
  );
  return board.element;
}
