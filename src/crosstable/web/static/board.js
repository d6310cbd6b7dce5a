// Draws any board from what the server says of it. It knows no rules.

import { fill, onPress, svg } from "./dom.js";
import { readMove, watchForSlips } from "./move-entry.js";

/** @import { MoveEntry } from "./move-entry.js" */
/**
 * @typedef {{title: string, rules: string, size: number[], picks: number[], pick_name: string, marks: string[] | null,
 *   pieces?: string, grid?: string}} Layout
 * @typedef {{state: string, last_cell: number | null, faded: number[],
 *   regions: {cells: number[], mark: string | null}[], outcome: {line: number[]} | null}} Marks
 */

const SIDE = 100;
const LAYER_GAP = 40;
/** A hexagon is as wide as a square and overlaps it by `tip` above and below. Its rows are `row` apart. */
const HEX = { points: "50,-3 96,23.5 96,76.5 50,103 4,76.5 4,23.5", tip: 8, row: 87 };
/** From this many cells across, marks are drawn bolder. */
const DENSE = 10;
/** A cell's number grows with a shrinking board to stay this many pixels high, until the mark needs the room. */
const LABEL = { pixels: 9, usual: 12, largest: 22 };
/** From this many cells across, a phone has no room for their numbers, so a cell is also named by row and column. */
const LARGE = 8;
/** The captions of rows, columns and layers are this part of the board's extent high, so they keep their size. */
const CAPTION = 1 / 30;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const DISCS = { x: "Black", o: "White" };

/** A symbol of the state, drawn in a square of 100 by 100. @param {string} symbol @param {string} [pieces] */
export function drawMark(symbol, pieces) {
  if (pieces === "discs" && symbol in DISCS)
    return svg("circle", { class: `mark disc mark-${symbol}`, cx: 50, cy: 50, r: 38 });
  if (symbol === "x") return svg("path", { class: "mark mark-x", d: "M27 27l46 46m0-46l-46 46" });
  if (symbol === "o") return svg("circle", { class: "mark mark-o", cx: 50, cy: 50, r: 25 });
  if (symbol === "#")
    return svg("path", { class: "mark mark-blocked", d: "M18 50l32-32M18 82l64-64M50 82l32-32" });
  return svg("text", { class: "mark mark-letter", x: 50, y: 74 }, symbol.toUpperCase());
}

/** @param {string} symbol @param {string} [pieces] */
export const spoken = (symbol, pieces) =>
  ({ ".": "empty", "#": "blocked", ...(pieces === "discs" && DISCS) })[symbol] ?? symbol.toUpperCase();

/** The drawing of a game that is played on a grid of cells. */
export class Board {
  marksLastMove = true;

  /**
   * With `choose`, the cells are buttons that report a click or a key press. It is told if a finger may have slipped.
   * @param {Layout} game
   * @param {{choose?: (cell: number, mayHaveSlipped: boolean) => void, numbered?: boolean}} options
   */
  constructor(game, { choose, numbered = Boolean(choose) } = {}) {
    this.game = game;
    this.state = "";
    this.choose = choose;
    const [columns, rows, layers = 1] = game.size;
    this.isHex = game.grid === "hex";
    /** The cells that are drawn. A hex board lacks two corners of its square. */
    this.drawn = [...game.picks.keys()].filter((cell) => {
      const { column, row } = this.#coordinates(cell);
      return !this.isHex || Math.abs(row + column - (rows - 1)) < rows / 2;
    });
    const across = layers <= 3 ? layers : Math.ceil(Math.sqrt(layers));
    const extent = Math.max(across * columns, Math.ceil(layers / across) * rows);
    this.isLarge = extent >= LARGE;
    const hasCaptions = numbered && (layers > 1 || this.isLarge);
    const captionSize = hasCaptions ? Math.max(LARGE, extent) * SIDE * CAPTION : 0;
    const [left, top] = [layers > 1 ? 0 : 1.5 * captionSize, 1.3 * captionSize];
    this.corners = game.picks.map((_, cell) => {
      const { column, row, layer } = this.#coordinates(cell);
      if (this.isHex) return [left + (column + row / 2 - (rows - 1) / 4) * SIDE, HEX.tip + row * HEX.row];
      return [
        left + column * SIDE + (layer % across) * (columns * SIDE + LAYER_GAP),
        top + row * SIDE + Math.floor(layer / across) * (rows * SIDE + Math.max(LAYER_GAP, 1.5 * top)),
      ];
    });
    this.cells = game.picks.map((pick, cell) => this.#drawCell(cell, numbered ? String(pick) : ""));
    this.overlay = svg("g", { "aria-hidden": "true" });
    const [width, height] = [SIDE, this.isHex ? SIDE + HEX.tip : SIDE].map(
      (size, axis) => Math.max(...this.drawn.map((cell) => this.corners[cell][axis])) + size,
    );
    const isDense = Math.max(width, height) >= DENSE * SIDE;
    const style = `board ${game.pieces === "discs" ? "discs" : isDense ? "dense" : ""}`;
    const attributes = { class: style, viewBox: `0 0 ${width} ${height}`, role: choose ? "group" : "img" };
    const captions = hasCaptions && this.#drawCaptions(captionSize);
    this.element = svg(
      "svg",
      attributes,
      captions,
      ...this.drawn.map((cell) => this.cells[cell]),
      this.overlay,
    );
    this.mayHaveSlipped = watchForSlips(this.element);
    if (!numbered) return;
    new ResizeObserver(([{ contentRect: box }]) => {
      const size = Math.max(LABEL.usual, LABEL.pixels / Math.min(box.width / width, box.height / height));
      this.element.style.setProperty("--label", `${size > LABEL.largest ? 0 : size}px`);
    }).observe(this.element);
  }

  /** @param {Marks} view */
  show(view) {
    this.cells.forEach((element, cell) => {
      const symbol = view.state[cell];
      if (symbol === this.state[cell]) return;
      const former = element.querySelector(".mark");
      former?.remove();
      if (symbol !== ".") element.append(drawMark(symbol, this.game.pieces));
      element.classList.toggle("flipped", Boolean(former));
      element.classList.toggle("empty", symbol === ".");
      if (this.choose) element.ariaLabel = `${this.#place(cell)}: ${spoken(symbol, this.game.pieces)}`;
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

  /** Returns the moves that are words. @param {MoveEntry} entry */
  offer({ offered, picked, proposed, legal }) {
    this.flag("legal", this.cellsOf(...offered));
    this.flag("picked", this.cellsOf(picked));
    this.flag("proposed", proposed ? this.cellsOf(proposed.target ?? proposed.pick) : []);
    return legal.filter((move) => Number.isNaN(readMove(move).pick));
  }

  /** @param {MoveEntry} entry */
  instruction({ step, slides, keys, offered, legal }) {
    const { pick_name: pickName } = this.game;
    if (step === "target") return "Now pick where it goes.";
    if (step === "confirm") return `Press Play, or pick another ${pickName}.`;
    if (step === "key") return `Now choose what goes there: ${keys.join(", ")}.`;
    if (!this.cellsOf(...offered).length) return `Your move: no ${pickName} can be played.`;
    if (legal.includes("swap")) return `Your move: pick a ${pickName}, or swap.`;
    return `Your move: pick ${slides ? "a mark to slide" : `a ${pickName}`}.`;
  }

  /** @param {MoveEntry} entry */
  focusChoice({ proposed, picked, offered }) {
    const [cell] = [...this.cellsOf(proposed?.pick ?? picked), ...this.cellsOf(...offered)];
    if (cell !== undefined) this.focus(cell);
    return cell !== undefined;
  }

  /** @param {string | null} written */
  advise(written) {
    const { pick, target } = readMove(written ?? "");
    this.flag("advised", this.cellsOf(pick, target));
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

  /** A sentence about a move, with where that is if the board is large. @param {string} sentence @param {string | null} [written] */
  locate(sentence, written) {
    const { pick, target } = readMove(written ?? "");
    if (Number.isNaN(pick) || !this.isLarge || this.game.pick_name !== "cell") return sentence;
    const places = [pick, ...(target === null ? [] : [target])].map(
      (cell) => `${this.#rowOf(cell)}, ${this.isHex ? "place" : "column"} ${this.#placeInRow(cell) + 1}`,
    );
    return sentence.replace(/\.?$/, (stop) => ` (${places.join(" to ")})${stop}`);
  }

  /** Takes the place of the board in `frame`, and its focus. @param {HTMLElement} frame */
  putIn(frame) {
    const focused = frame.querySelector(".cell:focus")?.getAttribute("data-cell");
    fill(frame, this.element);
    if (focused) this.focus(this.drawn.find((cell) => cell >= Number(focused)) ?? Math.max(...this.drawn));
  }

  /** @param {number} cell */
  focus(cell) {
    for (const element of this.cells) element.tabIndex = element === this.cells[cell] ? 0 : -1;
    this.cells[cell].focus({ preventScroll: true });
  }

  /** Each is counted from 0. @param {number} cell */
  #coordinates(cell) {
    const [columns, rows] = this.game.size;
    const line = Math.floor(cell / columns);
    return { column: cell % columns, row: line % rows, layer: Math.floor(line / rows) };
  }

  /** Among the row's drawn cells, from 0. @param {number} cell */
  #placeInRow(cell) {
    const { column, row } = this.#coordinates(cell);
    return this.isHex ? column - Math.max(0, (this.game.size[1] - 1) / 2 - row) : column;
  }

  /** @param {number} cell */
  #rowOf(cell) {
    const { row, layer } = this.#coordinates(cell);
    return `${this.game.size[2] > 1 ? `layer ${layer + 1}, ` : ""}row ${row + 1}`;
  }

  /** @param {number} cell */
  #place(cell) {
    return `${this.game.pick_name} ${this.game.picks[cell]}, ${this.#rowOf(cell)}`;
  }

  /** The layers' names, or on a flat board the numbers of its rows and columns. @param {number} size */
  #drawCaptions(size) {
    const { picks, pick_name: pickName } = this.game;
    const [columns, , layers = 1] = this.game.size;
    const captions = this.corners.flatMap(([x, y], cell) => {
      const { column, row, layer } = this.#coordinates(cell);
      const above = (/** @type {number} */ span, /** @type {string} */ text) =>
        svg("text", { x: x + (span * SIDE) / 2, y: y - 0.3 * size }, text);
      if (layers > 1) return !row && !column && above(columns, `Layer ${layer + 1}`);
      const beside = (/** @type {number} */ at) =>
        svg("text", { x: at, y: y + SIDE / 2, dy: "0.35em" }, String(row + 1));
      if (this.isHex) return !this.#placeInRow(cell) && beside(x - 0.75 * size);
      return [
        !row && above(1, String(pickName === "column" ? picks[cell] : column + 1)),
        !column && beside(x / 2),
      ];
    });
    return svg("g", { class: "captions", "font-size": size, "aria-hidden": "true" }, ...captions);
  }

  /** A board that is only a picture says where its marks are. @param {number[]} line */
  #describe(line) {
    const marks = this.drawn.map((cell) => this.state[cell]).filter((symbol) => symbol !== ".");
    const symbols = this.choose ? [] : [...new Set(marks)].sort();
    const cellsWith = (/** @type {string} */ symbol) =>
      this.drawn.filter((cell) => this.state[cell] === symbol);
    return [
      `${this.game.title} board, ${this.isHex ? `${this.drawn.length} hexagons` : this.game.size.join(" by ")}`,
      ...symbols.map((symbol) => `${spoken(symbol, this.game.pieces)} on ${cellsWith(symbol).join(", ")}`),
      ...(line.length ? [`The line is ${line.join(", ")}`] : []),
    ].join(". ");
  }

  /** @param {number} cell @param {string} label */
  #drawCell(cell, label) {
    const [inset, rx] = this.game.pieces === "discs" ? [2, 0] : [4, 13];
    const side = SIDE - 2 * inset;
    const corner = this.isHex ? { x: 50, y: 6, "text-anchor": "middle" } : { x: 11, y: 11 };
    const element = svg(
      "g",
      { class: "cell", "data-cell": cell, transform: `translate(${this.corners[cell]})` },
      this.isHex
        ? svg("polygon", { class: "square", points: HEX.points, "stroke-linejoin": "round" })
        : svg("rect", { class: "square", x: inset, y: inset, width: side, height: side, rx }),
      label && svg("text", { class: "number-label", ...corner, dy: "0.75em", "aria-hidden": "true" }, label),
      this.choose && svg("circle", { class: "offer", cx: 50, cy: 50, r: 6 }),
    );
    if (this.choose) {
      element.setAttribute("role", "button");
      element.tabIndex = cell === this.drawn[0] ? 0 : -1;
      onPress(element, () => this.choose?.(cell, this.mayHaveSlipped(element)));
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
    const slants = this.isHex && step[1] !== 0;
    const distances = this.drawn.map((other) => {
      const [right, down] = [this.corners[other][0] - x, this.corners[other][1] - y];
      const ahead = (slants || Math.sign(right) === step[0]) && Math.sign(down) === step[1];
      // Of two hexagons that are as near, up takes the left one and down the right, so that they undo each other.
      return ahead ? Math.hypot(right - step[1], down) : Number.POSITIVE_INFINITY;
    });
    const nearest = Math.min(...distances);
    if (Number.isFinite(nearest)) this.focus(this.drawn[distances.indexOf(nearest)]);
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
