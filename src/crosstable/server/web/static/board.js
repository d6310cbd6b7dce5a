// Draws any board from what the server says of it. It knows no rules.

import { fill, onPress, svg } from "./dom.js";

/**
 * @typedef {{name: string, title: string, rules: string, size: number[], picks: number[],
 *   pick_name: string, marks: string[] | null}} Game
 * @typedef {{name: string, kind: string, move_time: number | null, present: boolean}} Seat
 * @typedef {{state: string, legal_moves: string[], last_cell: number | null, moves_left: number | null,
 *   scores: number[], faded: number[], regions: {cells: number[], mark: string | null}[],
 *   turn: number, to_move: number | null, paused: boolean, verdict: string | null,
 *   outcome: {winner: number | null, reason: string, line: number[]} | null,
 *   seats: Seat[], seconds_left: number | null, clock_starts_in: number | null}} View
 */

const SIDE = 100;
const LAYER_GAP = 40;
/** From this many cells across, marks are drawn bolder. */
const DENSE = 10;
/** A cell's number grows with a shrinking board to stay this many pixels high, until the mark needs the room. */
const LABEL = { pixels: 9, usual: 12, largest: 22 };
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A symbol of the state, drawn in a square of 100 by 100. @param {string} symbol */
export function drawMark(symbol) {
  if (symbol === "x") return svg("path", { class: "mark mark-x", d: "M27 27l46 46m0-46l-46 46" });
  if (symbol === "o") return svg("circle", { class: "mark mark-o", cx: 50, cy: 50, r: 25 });
  if (symbol === "#")
    return svg("path", { class: "mark mark-blocked", d: "M18 50l32-32M18 82l64-64M50 82l32-32" });
  return svg("text", { class: "mark mark-letter", x: 50, y: 74 }, symbol.toUpperCase());
}

/** @param {string} symbol */
const spoken = (symbol) => ({ ".": "empty", "#": "blocked" })[symbol] ?? symbol.toUpperCase();

export class Board {
  /**
   * With `choose`, the cells are buttons that report a click or a key press.
   * @param {Game} game
   * @param {{choose?: (cell: number) => void, numbered?: boolean}} options
   */
  constructor(game, { choose, numbered = Boolean(choose) } = {}) {
    this.game = game;
    this.state = "";
    this.choose = choose;
    const [columns, rows, layers = 1] = game.size;
    const across = layers <= 3 ? layers : Math.ceil(Math.sqrt(layers));
    this.corners = game.picks.map((_, cell) => {
      const layer = Math.floor(cell / (columns * rows));
      return [
        (cell % columns) * SIDE + (layer % across) * (columns * SIDE + LAYER_GAP),
        (Math.floor(cell / columns) % rows) * SIDE + Math.floor(layer / across) * (rows * SIDE + LAYER_GAP),
      ];
    });
    this.cells = game.picks.map((pick, cell) => this.#drawCell(cell, numbered ? String(pick) : ""));
    this.overlay = svg("g", { "aria-hidden": "true" });
    const [width, height] = [0, 1].map((axis) => Math.max(...this.corners.map((at) => at[axis])) + SIDE);
    const style = Math.max(width, height) >= DENSE * SIDE ? "board dense" : "board";
    const attributes = { class: style, viewBox: `0 0 ${width} ${height}`, role: choose ? "group" : "img" };
    this.element = svg("svg", attributes, ...this.cells, this.overlay);
    if (!numbered) return;
    new ResizeObserver(([{ contentRect: box }]) => {
      const size = Math.max(LABEL.usual, LABEL.pixels / Math.min(box.width / width, box.height / height));
      this.element.style.setProperty("--label", `${size > LABEL.largest ? 0 : size}px`);
    }).observe(this.element);
  }

  /** @param {View} view */
  show(view) {
    this.cells.forEach((element, cell) => {
      const symbol = view.state[cell];
      if (symbol === this.state[cell]) return;
      element.querySelector(".mark")?.remove();
      if (symbol !== ".") element.append(drawMark(symbol));
      element.classList.toggle("empty", symbol === ".");
      if (this.choose) element.ariaLabel = `${this.#place(cell)}: ${spoken(symbol)}`;
    });
    this.state = view.state;
    const line = view.outcome?.line ?? [];
    this.element.ariaLabel = this.#describe(line);
    this.flag("won", line);
    this.flag("faded", view.faded);
    this.flag("last", view.last_cell === null ? [] : [view.last_cell]);
    this.element.classList.toggle("decided", line.length > 0);
    fill(this.overlay, ...view.regions.flatMap((region) => this.#drawRegion(region.cells, region.mark)));
  }

  /** Gives the class to these cells and takes it from the others. @param {string} name @param {number[]} cells */
  flag(name, cells) {
    const flagged = new Set(cells);
    this.cells.forEach((element, cell) => {
      element.classList.toggle(name, flagged.has(cell));
      if (name === "legal" && this.choose) element.setAttribute("aria-disabled", String(!flagged.has(cell)));
    });
  }

  /** The cells that stand for these numbers in a move: for each, one cell or a whole column. @param {(number | null)[]} picks */
  cellsOf(...picks) {
    return this.game.picks.flatMap((each, cell) => (picks.includes(each) ? [cell] : []));
  }

  /** Takes the place of the board in `frame`, and its focus. @param {HTMLElement} frame */
  putIn(frame) {
    const focused = frame.querySelector(".cell:focus")?.getAttribute("data-cell");
    fill(frame, this.element);
    if (focused) this.focus(Math.min(Number(focused), this.cells.length - 1));
  }

  /** @param {number} cell */
  focus(cell) {
    for (const element of this.cells) element.tabIndex = element === this.cells[cell] ? 0 : -1;
    this.cells[cell].focus({ preventScroll: true });
  }

  /** @param {number} cell */
  #place(cell) {
    const [columns, rows] = this.game.size;
    return `${this.game.pick_name} ${this.game.picks[cell]}, row ${(Math.floor(cell / columns) % rows) + 1}`;
  }

  /** A board that is only a picture says where its marks are. @param {number[]} line */
  #describe(line) {
    const symbols = this.choose ? [] : [...new Set(this.state.replaceAll(".", ""))].sort();
    const cellsWith = (/** @type {string} */ symbol) =>
      [...this.state].flatMap((each, cell) => (each === symbol ? cell : []));
    return [
      `${this.game.title} board, ${this.game.size.join(" by ")}`,
      ...symbols.map((symbol) => `${spoken(symbol)} on ${cellsWith(symbol).join(", ")}`),
      ...(line.length ? [`The line is ${line.join(", ")}`] : []),
    ].join(". ");
  }

  /** @param {number} cell @param {string} label */
  #drawCell(cell, label) {
    const element = svg(
      "g",
      { class: "cell", "data-cell": cell, transform: `translate(${this.corners[cell]})` },
      svg("rect", { class: "square", x: 4, y: 4, width: 92, height: 92, rx: 13 }),
      label &&
        svg("text", { class: "number-label", x: 11, y: 11, dy: "0.75em", "aria-hidden": "true" }, label),
      this.choose && svg("circle", { class: "offer", cx: 50, cy: 50, r: 6 }),
    );
    if (this.choose) {
      element.setAttribute("role", "button");
      element.tabIndex = cell ? -1 : 0;
      onPress(element, () => this.choose?.(cell));
      element.addEventListener("keydown", (event) => this.#step(cell, event));
    }
    return element;
  }

  /** Arrows go to the nearest cell that way, across layers too. @param {number} cell @param {KeyboardEvent} event */
  #step(cell, event) {
    const step = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
    if (!step) return;
    event.preventDefault();
    const [x, y] = this.corners[cell];
    const distances = this.corners.map(([otherX, otherY]) => {
      const ahead = Math.sign(otherX - x) === step[0] && Math.sign(otherY - y) === step[1];
      return ahead ? Math.abs(otherX - x + otherY - y) : Number.POSITIVE_INFINITY;
    });
    const nearest = Math.min(...distances);
    if (Number.isFinite(nearest)) this.focus(distances.indexOf(nearest));
  }

  /** @param {number[]} cells @param {string | null} mark */
  #drawRegion(cells, mark) {
    const [x, y] = this.corners[Math.min(...cells)];
    const [right, bottom] = this.corners[Math.max(...cells)];
    const box = { x, y, width: right - x + SIDE, height: bottom - y + SIDE };
    const outline = svg("rect", { class: mark ? "region owned" : "region", rx: 10, ...box });
    return mark ? [outline, svg("svg", { viewBox: "0 0 100 100", ...box }, drawMark(mark))] : [outline];
  }
}
