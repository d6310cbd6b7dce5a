// Fits all the tables of a wall on a wide screen.

import { byId } from "./dom.js";

/** Chooses the number of columns that gives the largest boards and names without scrolling, down to a legible size. */
export function fitTables() {
  const grid = byId("tables");
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, height] = [grid.clientWidth / rem, (innerHeight - grid.offsetTop) / rem - 0.4];
  if (innerWidth < 960 || !grid.childElementCount) return grid.removeAttribute("style");
  const layouts = Array.from({ length: Math.floor(width / 8.5) }, (_, n) => {
    const columns = n + 1;
    const [across, down] = [
      width / columns - 0.5,
      height / Math.ceil(grid.childElementCount / columns) - 0.5,
    ];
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
