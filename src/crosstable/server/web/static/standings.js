// The standings beside a wall, and its podium.

import { byId, fill, html } from "./dom.js";
import { badge, nameAndBadges, playerName, points } from "./players.js";

/** @typedef {{name: string, kind: string, points?: number, rank?: number, away?: string | null, bye?: boolean} & Record<string, any>} Standing */

/** @param {Standing[]} standings */
const isRanked = (standings) => standings.some((row) => row.points);

/** @param {Standing[]} standings @param {(row: Standing) => string} tieBreak */
export function showStandings(standings, tieBreak) {
  const ranked = isRanked(standings);
  fill(byId("standings-title"), ranked ? "Standings" : `Entered: ${standings.length}`);
  byId("standings").closest(".standings")?.classList.toggle("unranked", !ranked);
  const rows = standings.map((row) => {
    const note = row.bye ? "bye" : row.away && "out";
    const who = html("div", { class: "who" }, ...nameAndBadges(row), note && badge(note, "bad"));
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
}

/** @param {Standing[]} standings @param {(row: Standing) => string} merit */
export function showPodium(standings, merit) {
  const steps = standings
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
