// What every wall does: it watches the page's tournament, with a tile for each table and the standings beside them.

import { byId, dataTable, fill, pageData, say } from "./dom.js";
import { Link, STANDSTILLS } from "./link.js";
import { fitPage } from "./page-turner.js";
import { points } from "./players.js";
import { isRanked, showCount, showPodium, showStandings } from "./standings.js";

/** @import { Message } from "./link.js" */
/** @typedef {{status: string, isFinal: boolean}} Stage */
/** @typedef {{element: HTMLElement, show: (table: any, stage: Stage) => void}} Tile */

const { tournament, inHeats } = pageData();

/**
 * `fit` lays the tiles out. `receive` hears each message once the tiles have been made, and before they are drawn.
 * @param {{tileFor: (game: any, table: any) => Tile | undefined, fit: () => void,
 *   receive?: (message: Message, stage: Stage) => void}} kind
 */
export function watch({ tileFor, fit, receive }) {
  const stage = { status: "", isFinal: false };
  /** @type {Map<number, Tile | undefined>} */
  const tiles = new Map();
  const link = new Link((message) => {
    if (message.type === "welcome") link.send({ type: "watch", tournament });
    if (message.type === "tournament") {
      Object.assign(stage, { status: message.status, isFinal: inHeats && message.round === message.rounds });
      say(byId("wall-status"), message.text);
      byId("crosstable-link").hidden = message.run === 0;
    }
    const isWhole = message.type === "wall" && message.whole;
    if (isWhole) {
      tiles.clear();
      for (const table of message.tables)
        tiles.set(table.table, tileFor(message.games[table.variation], table));
      fill(byId("tables"), ...[...tiles.values()].map((tile) => tile?.element));
      showNotices(message, stage.status);
      byId("final").hidden = stage.status !== "finished";
      if (stage.status === "finished") showFinalResults(message);
    }
    receive?.(message, stage);
    if (message.type === "wall") {
      for (const table of message.tables) tiles.get(table.table)?.show(table, stage);
      if (message.standings) showRanking(message);
    } else if (message.type in STANDSTILLS) {
      byId("tables").classList.toggle("stale", Boolean(STANDSTILLS[message.type]));
      fitPage(); // The banner has come or gone.
    }
    if (isWhole || message.type in STANDSTILLS) fit();
  });
  addEventListener("resize", fit);
  return link;
}

/** @param {Message} wall */
function showRanking({ standings, players }) {
  showCount(standings, players);
  byId("by-the-final").hidden = !standings[0]?.final_place;
  showStandings(standings, (row) => (inHeats ? row.score_text : points(row.sonneborn_berger)));
}

/** @param {Message} wall */
function showFinalResults({ standings, statistics, games }) {
  // In heats the final decides, and points would seem to contradict it.
  showPodium(standings, ({ points: scored = 0 }) =>
    inHeats ? "" : ` · ${points(scored)} ${scored > 1 || !scored ? "points" : "point"}`,
  );
  const rows = statistics.map((/** @type {Record<string, any>} */ each) => [
    games[each.variation]?.title ?? each.variation,
    ...[each.games, each.first_wins, each.second_wins, each.draws, each.forfeits].map(String),
    each.games ? (each.moves / each.games).toFixed(1) : "–",
  ]);
  const headings = ["Variation", "Games", "First wins", "Second wins", "Draws", "Forfeits", "Mean moves"];
  fill(byId("statistics"), rows.length > 0 && dataTable(headings, rows, 1));
}

/** @param {Message} wall @param {string} status */
function showNotices({ tables, standings, not_selected: notSelected }, status) {
  byId("waiting").hidden = tables.length > 0;
  say(
    byId("not-selected"),
    notSelected ? `The field is odd, and by lot ${notSelected} was not selected.` : "",
  );
  byId("cancelled").hidden = status !== "cancelled";
  say(
    byId("cancelled-text"),
    isRanked(standings)
      ? "This run was cancelled, so its results are not final."
      : "There are no results: this run was cancelled before anybody scored.",
  );
}
