// The standings beside a wall, and its podium.

import { byId, fill, html, say } from "./dom.js";
import { fitPage } from "./page-turner.js";
import { badge, nameAndBadges, playerName, points } from "./players.js";

/** @typedef {{name: string, kind: string, points?: number, rank?: number, away?: string | null, bye?: boolean} & Record<string, any>} Standing */

const MOST_ON_A_STEP = 12;

/** @param {Standing[]} standings */
export const isRanked = (standings) => standings.some((row) => row.points);

const alphabet = new Intl.Collator(undefined, { numeric: true });

/** By rank, and then by name, with 2 before 10. @param {Standing[]} standings */
function inOrder(standings) {
  const ranked = isRanked(standings);
  const rank = (/** @type {Standing} */ row) => (ranked && row.rank) || 0;
  return [...standings].sort(
    (one, other) => rank(one) - rank(other) || alphabet.compare(one.name, other.name),
  );
}

/** Says how many there are, since the server lists only so many. @param {Standing[]} standings @param {number} players */
export function showCount(standings, players = standings.length) {
  const counted = standings[0]?.rank ? "Players" : "Entered";
  say(byId("standings-title"), isRanked(standings) ? "Standings" : `${counted}: ${players}`);
  byId("standings").dataset.players = String(players);
  const isCut = players > standings.length;
  say(byId("unlisted"), isCut ? `The first ${standings.length} of ${players} are listed.` : "");
}

/** @param {Standing[]} standings @param {(row: Standing) => string} tieBreak */
export function showStandings(standings, tieBreak) {
  const ranked = isRanked(standings);
  byId("standings").closest(".standings")?.classList.toggle("unranked", !ranked);
  const rows = inOrder(standings).map((row) => {
    const note = row.bye ? "bye" : row.away && "out";
    const name = html("div", { class: "name-first" }, ...nameAndBadges(row));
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

/** A step for each of the first three places, with all who share it. @param {Standing[]} standings @param {(row: Standing) => string} merit */
export function showPodium(standings, merit) {
  if (!isRanked(standings)) return fill(byId("podium"), html("p", {}, "Nobody scored."));
  const ordered = inOrder(standings);
  const steps = ["1st", "2nd", "3rd"].map((place, n) => {
    const level = ordered.filter((row) => row.rank === n + 1);
    const unnamed = level.length - MOST_ON_A_STEP;
    const shared = level.length > 1 ? ` · shared by ${level.length}` : "";
    return (
      level.length > 0 &&
      html(
        "div",
        { class: `${n ? "" : "first"} ${shared && "shared"}` },
        html("span", {}, place + merit(level[0]) + shared),
        html(
          "div",
          { class: "holders" },
          ...level
            .slice(0, MOST_ON_A_STEP)
            .map((row) => html("strong", { class: "who" }, playerName(row.name))),
          unnamed > 0 && html("em", {}, `and ${unnamed} more`),
        ),
      )
    );
  });
  fill(byId("podium"), ...steps);
}
