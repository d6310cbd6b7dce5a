// The standings beside a wall, and its podium.

import { byId, fill, html } from "./dom.js";
import { fitPage } from "./page-turner.js";
import { badge, nameAndBadges, playerName, points } from "./players.js";

/** @typedef {{name: string, kind: string, points?: number, rank?: number, away?: string | null, bye?: boolean} & Record<string, any>} Standing */

/** @param {Standing[]} standings */
const isRanked = (standings) => standings.some((row) => row.points);

const alphabet = new Intl.Collator(undefined, { numeric: true });

/** By rank, and then by name, with 2 before 10. @param {Standing[]} standings */
function inOrder(standings) {
  const ranked = isRanked(standings);
  const rank = (/** @type {Standing} */ row) => (ranked && row.rank) || 0;
  return standings.toSorted(
    (one, other) => rank(one) - rank(other) || alphabet.compare(one.name, other.name),
  );
}

/** @param {Standing[]} standings @param {(row: Standing) => string} tieBreak */
export function showStandings(standings, tieBreak) {
  const ranked = isRanked(standings);
  fill(byId("standings-title"), ranked ? "Standings" : `Entered: ${standings.length}`);
  byId("standings").closest(".standings")?.classList.toggle("unranked", !ranked);
  const rows = inOrder(standings).map((row) => {
    const note = row.bye ? "bye" : row.away && "out";
    const name = html("div", { class: "who name-first" }, ...nameAndBadges(row));
    const who = html("div", { class: "who" }, name, note && badge(note, "bad"));
    return html(
      "tr",
      {},
      html("td", { class: "soft" }, ranked && String(row.rank)),
      html("th", { scope: "row" }, who),
      html("td", { class: "number" }, ranked && html("strong", {}, points(row.points ?? 0))),
      html("td", { class: "number soft" }, ranked && tieBreak(row)),
    );
  });
  fill(byId("standings"), ...rows);
  fitPage();
}

/** @param {Standing[]} standings @param {(row: Standing) => string} merit */
export function showPodium(standings, merit) {
  const steps = inOrder(standings)
    .slice(0, isRanked(standings) ? 3 : 0)
    .map((row) =>
      html(
        "div",
        { class: row.rank === 1 && "first" },
        html("span", {}, `${["1st", "2nd", "3rd"][(row.rank ?? 1) - 1]}${merit(row)}`),
        html("strong", { class: "who" }, playerName(row.name)),
      ),
    );
  fill(byId("podium"), ...steps);
}
