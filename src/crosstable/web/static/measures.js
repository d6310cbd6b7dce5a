// Pictures of a board game's measures, which docs/analysis.md defines: <game-measures data-measures="JSON">.

import { fill, html, svg } from "./dom.js";

/**
 * @typedef {{mean: number, low: number, high: number}} Estimate
 * @typedef {Estimate | null} Sampled Null for lack of games.
 * @typedef {{balance: Estimate & {games: number}, drift: Sampled, draws: Estimate, length: Estimate,
 *   balance_by_strength: {simulations: number, score: Sampled}[], decided: Sampled, depth: Estimate,
 *   ladder: {weaker: number, stronger: number, score: Sampled}[],
 *   ideas: {description: string, opponent: number, as_first: Sampled, as_second: Sampled}[]}} Measures
 * @typedef {{from: number, to: number, words: (estimate: Estimate) => string, band?: number[],
 *   ticks?: number[]}} Scale
 */

/** @type {(estimate: Estimate, factor: number) => number[]} */
const rounded = ({ mean, low, high }, factor) => [mean, low, high].map((n) => Math.round(n * factor));

/** @type {(factor: number, unit: string) => Scale["words"]} */
const withInterval = (factor, unit) => (estimate) => {
  const [mean, low, high] = rounded(estimate, factor);
  return `${mean}${unit} (${low}–${high})`;
};

/** @type {Scale["words"]} */
function signed(estimate) {
  const [mean, low, high] = rounded(estimate, 100).map((n) => (n < 0 ? `−${-n}` : `+${n}`));
  return `${mean} (${low} to ${high})`;
}

const SHARE = { from: 0, to: 1, words: withInterval(100, "%") };
const SCORE = { ...SHARE, ticks: [0.5] };
// The bands are FAIR and CLEAR of analysis/measures.py.
const BALANCE = { ...SCORE, band: [0.42, 0.58] };
const STEP = { ...SCORE, band: [0.65, 1] };
const DRIFT = { from: -1, to: 1, words: signed, ticks: [0] };

/** A dot on its interval, and the same in words. @type {(label: string, estimate: Sampled, scale: Scale) => HTMLElement} */
function intervalRow(label, estimate, { from, to, words, band, ticks = [] }) {
  /** @param {number} value */
  const x = (value) => `${(100 * (value - from)) / (to - from)}%`;
  /** @type {(kind: string, ends: number[]) => SVGElement} */
  const span = (kind, [left, right]) =>
    svg("line", { class: kind, x1: x(left), x2: x(right), y1: "50%", y2: "50%" });
  const picture = svg(
    "svg",
    { "aria-hidden": "true" },
    span("axis", [from, to]),
    band && span("band", band),
    ...ticks.map((at) => svg("line", { class: "tick", x1: x(at), x2: x(at), y1: 0, y2: "100%" })),
    estimate && span("range", [estimate.low, estimate.high]),
    estimate && svg("circle", { cx: x(estimate.mean), cy: "50%", r: 4.5 }),
  );
  const figure = estimate ? words(estimate) : "too few games";
  return html("tr", {}, html("th", { scope: "row" }, label), html("td", {}, picture), html("td", {}, figure));
}

/** @type {(title: string, explanation: string, ...rows: HTMLElement[]) => HTMLElement} */
function measureTable(title, explanation, ...rows) {
  const caption = html("caption", {}, html("strong", {}, title), " ", explanation);
  return html("table", {}, caption, html("tbody", {}, ...rows));
}

/** @param {Measures} measures */
function measureTables({
  balance,
  balance_by_strength,
  drift,
  draws,
  length,
  ladder,
  depth,
  decided,
  ideas,
}) {
  /** @param {number} n */
  const count = (n) => n.toLocaleString("en");
  const longest = 20 * Math.ceil(length.high / 20);
  return [
    measureTable(
      "Balance",
      "The first player's score as both search more. The green band is fair.",
      ...balance_by_strength.map((each) =>
        intervalRow(`${count(each.simulations)} simulations`, each.score, BALANCE),
      ),
      intervalRow("Drift, in points", drift, DRIFT),
    ),
    measureTable(
      "Decisiveness and length",
      `From ${count(balance.games)} games between the strongest.`,
      intervalRow("Draws", draws, SHARE),
      intervalRow(`Moves, 0 to ${longest}`, length, { from: 0, to: longest, words: withInterval(1, "") }),
    ),
    measureTable(
      "Depth",
      "The score of four times the search. A step is clear in the green band, if its interval is past 50%.",
      ...ladder.map((each) =>
        intervalRow(`${count(each.stronger)} against ${count(each.weaker)}`, each.score, STEP),
      ),
      intervalRow(`Clear steps, of ${ladder.length}`, depth, {
        from: 0,
        to: ladder.length || 1,
        words: withInterval(1, ""),
        ticks: [...ladder.keys(), ladder.length],
      }),
    ),
    measureTable(
      "How late it is decided",
      "The share of a won game that is played before the result is certain.",
      intervalRow("Still open", decided, SHARE),
    ),
    measureTable(
      "Simple ideas",
      `Their scores against a search of ${count(ideas[0].opponent)} simulations. Low is good.`,
      ...ideas.flatMap(({ description, as_first, as_second }) => [
        intervalRow(`First, ${description}`, as_first, SCORE),
        intervalRow(`Second, ${description}`, as_second, SCORE),
      ]),
    ),
  ];
}

customElements.define(
  "game-measures",
  class extends HTMLElement {
    connectedCallback() {
      fill(this, ...measureTables(JSON.parse(this.dataset.measures ?? "")));
    }
  },
);
