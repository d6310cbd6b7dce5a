// Fits all the tables of a wall on a wide screen.

import { byId } from "./dom.js";

/** The width and height, in rem, that the screen has left for a grid. @param {HTMLElement} grid */
function roomFor(grid) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return [grid.clientWidth / rem, (innerHeight - grid.offsetTop) / rem - 0.4];
}

/** Chooses the number of columns in which the heats of Truckin' fill the screen with the largest type. */
export function fitHeats() {
  const grid = byId("tables");
  const heats = [...grid.children];
  if (innerWidth < 960 || grid.hidden || !heats.length) return grid.removeAttribute("style");
  const [width, height] = roomFor(grid);
  const lanes = Math.max(...heats.map((heat) => heat.querySelectorAll(".lane").length));
  const layouts = heats.slice(0, Math.floor(width / 13)).map((_, n) => {
    const [across, down] = [width / (n + 1), height / Math.ceil(heats.length / (n + 1)) - 0.7];
    return { columns: n + 1, scale: Math.min(across / 22, down / (3 + 2.8 * lanes)) };
  });
  const { columns, scale } = layouts.reduce((best, each) => (each.scale > best.scale ? each : best));
  grid.style.setProperty("--columns", String(columns));
  grid.style.setProperty("--scale", String(Math.max(0.6, Math.min(2.2, scale))));
  grid.style.setProperty("--height", `${height - 0.5}rem`);
}

/** Chooses the number of columns that gives the largest boards and names without scrolling, down to a legible size. */
export function fitTables() {
  const grid = byId("tables");
  const [width, height] = roomFor(grid);
  if (innerWidth < 960 || !grid.childElementCount) return grid.removeAttribute("style");
  const seats = grid.querySelector(".mini-seats")?.childElementCount ?? 0;
  const [lines, narrowest] = seats ? [Math.ceil(seats / 2), 13] : [2, 8.5];
  const layouts = Array.from({ length: Math.floor(width / narrowest) }, (_, n) => {
    const columns = n + 1;
    const [across, down] = [
      width / columns - 0.5,
      height / Math.ceil(grid.childElementCount / columns) - 0.5,
    ];
    const scale = Math.max(0.7, Math.min(1.1, across / 14, down / 16), Math.min(1.7, across / 24, down / 24));
    return { columns, scale, board: Math.min(across - scale, down - (2.7 + 1.8 * lines) * scale) };
  });
  const fitting = layouts.reduce((best, each) =>
    each.board * each.scale > best.board * best.scale ? each : best,
  );
  const layout = fitting.board >= 4.5 ? fitting : { ...layouts[layouts.length - 1], scale: 0.7, board: 7 };
  grid.style.setProperty("--columns", String(layout.columns));
  grid.style.setProperty("--scale", String(layout.scale));
  grid.style.setProperty("--board", `${layout.board}rem`);
}
