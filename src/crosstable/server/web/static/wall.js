// All the tables of a tournament, live, with the standings beside them.

import { byId, dataTable, fill } from "./dom.js";
import { STANDSTILLS } from "./link.js";
import { points } from "./players.js";
import { showPodium, showStandings } from "./standings.js";
import { fitTables } from "./wall-fit.js";
import { WallTable } from "./wall-table.js";
import { watch } from "./watch.js";

/** @import { Standing } from "./standings.js" */

/** @type {Map<number, WallTable>} */
const shown = new Map();
/** @type {Record<string, import("./board.js").Game>} */
let games = {};

watch((message, status) => {
  if (message.type in STANDSTILLS) fitTables(); // The banner has come or gone.
  if (message.type !== "wall") return;
  if (message.whole) {
    games = message.games;
    shown.clear();
    for (const { table, variation } of message.tables)
      if (games[variation]) shown.set(table, new WallTable(games[variation]));
    fill(byId("tables"), ...[...shown.values()].map((table) => table.element));
    showStatistics(message.statistics, message.standings);
  }
  for (const table of message.tables) shown.get(table.table)?.show(table, status === "cancelled");
  if (message.standings) showStandings(message.standings, (row) => points(row.sonneborn_berger));
  if (message.whole) fitTables();
});

/** @param {Record<string, any>[]} statistics @param {Standing[]} standings */
function showStatistics(statistics, standings) {
  byId("final").hidden = statistics.length === 0;
  if (!statistics.length) return;
  showPodium(standings, (row) => ` · ${points(row.points ?? 0)} ${row.points === 1 ? "point" : "points"}`);
  const rows = statistics.map((each) => [
    games[each.variation]?.title ?? each.variation,
    ...[each.games, each.first_wins, each.second_wins, each.draws, each.forfeits].map(String),
    each.games ? (each.moves / each.games).toFixed(1) : "–",
  ]);
  const headings = ["Variation", "Games", "First wins", "Second wins", "Draws", "Forfeits", "Mean moves"];
  fill(byId("statistics"), dataTable(headings, rows, 1));
}

addEventListener("resize", fitTables);
