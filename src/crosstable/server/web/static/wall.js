// All the tables of a tournament, live, with the standings beside them.

import { Board } from "./board.js";
import { byId, dataTable, fill, html, pageData, points } from "./dom.js";
import { Link, STANDSTILLS } from "./link.js";
import { nameAndKind, seatToken } from "./seats.js";
import { showPodium, showStandings } from "./standings.js";

/** @import { Standing } from "./standings.js" */
/** @import { Game, View } from "./board.js" */
/**
 * @typedef {{name: string, kind: string, points: number}} Player
 * @typedef {{table: number, match: string | null, variation: string, game: number, games: number,
 *   players: Player[], view: View | null, result: string | null, corrected: boolean}} Table
 */

const { tournament } = pageData();
/** @type {Map<number, {card: HTMLElement, board: Board}>} */
const shown = new Map();
/** @type {Record<string, Game>} */
let games = {};
let status = "";

const link = new Link((message) => {
  if (message.type === "welcome") link.send({ type: "watch", tournament });
  else if (message.type === "tournament") {
    status = message.status;
    fill(byId("wall-status"), message.text);
    byId("crosstable-link").hidden = message.run === 0;
  } else if (message.type === "wall") {
    if (message.whole) {
      games = message.games;
      shown.clear();
      fill(byId("tables"));
      byId("waiting").hidden = message.tables.length > 0;
      showStatistics(message.statistics, message.standings);
    }
    for (const table of message.tables) showTable(table);
    if (message.standings) showStandings(message.standings, (row) => points(row.sonneborn_berger));
    if (message.whole) fitTables();
  } else if (message.type in STANDSTILLS) fitTables(); // The banner has come or gone.
});

/** @param {Table} table */
function showTable(table) {
  const [game, view] = [games[table.variation], table.view];
  if (!game || !view) return;
  const { card, board } = shown.get(table.table) ?? {
    card: html("a", { class: "card mini" }),
    board: new Board(game),
  };
  if (!card.isConnected) byId("tables").append(card);
  shown.set(table.table, { card, board });
  if (table.match) card.setAttribute("href", `/matches/${table.match}`);
  board.show(view);
  const toMove = table.match && status !== "cancelled" ? view.to_move : null;
  const [first, second] = table.players.map((player, seat) =>
    html(
      "div",
      { class: `who ${seat === winnerOf(table) ? "winner" : seat === toMove ? "to-move" : ""}` },
      seatToken(game, seat),
      ...nameAndKind({ ...player, kind: player.kind === "person" ? "person" : "bot" }),
      seat === toMove && html("span", { class: "spoken" }, "to move"),
      view.seats?.[seat].present === false && html("span", { class: "badge bad" }, "away"),
      html("span", { class: "clock" }, points(player.points)),
    ),
  );
  const title = `${table.table} · ${game.title}${table.games > 1 ? ` · ${table.game}/2` : ""}`;
  const state = html("span", { class: "mini-state tight", title: view.verdict }, stateOf(table, game, view));
  fill(
    card,
    html("div", { class: "mini-title" }, html("span", { class: "clipped" }, title), state),
    first,
    board.element,
    second,
  );
}

/** The seat that won the round or, until that is decided, the game on show. @param {Table} table */
function winnerOf({ result, game, view }) {
  if (!result) return view?.outcome?.winner ?? null;
  if (!result.includes("wins")) return null;
  // A result names the sides of the first game, and the second game swaps them.
  return result.startsWith("first") === (game === 1) ? 0 : 1;
}

/** @param {Table} table @param {Game} game @param {View} view */
function stateOf(table, game, view) {
  if (table.corrected) return "corrected";
  if (table.result?.includes("forfeit")) return "forfeit";
  if (!view.outcome) return view.paused ? "paused" : view.scores.join(" : ");
  const winner = winnerOf(table);
  if (view.outcome.reason === "cancelled" && !table.result) return "cancelled";
  if (winner === null) return table.result && table.games > 1 ? "round drawn" : "draw";
  return `${game.marks?.[winner].toUpperCase() ?? ["1st", "2nd"][winner]} wins`;
}

/** @param {Record<string, any>[]} statistics @param {Standing[]} standings */
function showStatistics(statistics, standings) {
  byId("final").hidden = statistics.length === 0;
  if (!statistics.length) return;
  showPodium(standings, (row) => ` · ${points(row.points ?? 0)} points`);
  const rows = statistics.map((each) => [
    games[each.variation]?.title ?? each.variation,
    ...[each.games, each.first_wins, each.second_wins, each.draws, each.forfeits].map(String),
    each.games ? (each.moves / each.games).toFixed(1) : "–",
  ]);
  const headings = ["Variation", "Games", "First wins", "Second wins", "Draws", "Forfeits", "Mean moves"];
  fill(byId("statistics"), dataTable(headings, rows, 1));
}

/** Chooses the number of columns that gives the largest boards and names without scrolling, down to a legible size. */
function fitTables() {
  const grid = byId("tables");
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, height] = [grid.clientWidth / rem, (innerHeight - grid.offsetTop) / rem - 0.4];
  if (innerWidth < 960 || !shown.size) return grid.removeAttribute("style");
  const layouts = Array.from({ length: Math.floor(width / 8.5) }, (_, n) => {
    const columns = n + 1;
    const [across, down] = [width / columns - 0.5, height / Math.ceil(shown.size / columns) - 0.5];
    const scale = Math.max(0.7, Math.min(1.1, across / 14, down / 16));
    return { columns, scale, board: Math.min(across - scale, down - 6.3 * scale) };
  });
  const fitting = layouts.reduce((best, each) =>
    each.board * each.scale > best.board * best.scale ? each : best,
  );
  const layout = fitting.board >= 4.5 ? fitting : { ...layouts[layouts.length - 1], scale: 0.7, board: 7 };
  grid.style.setProperty("--columns", String(layout.columns));
  grid.style.setProperty("--scale", String(layout.scale));
  grid.style.setProperty("--board", `${layout.board}rem`);
}

addEventListener("resize", fitTables);
