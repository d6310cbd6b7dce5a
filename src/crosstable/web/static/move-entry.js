// Walks a player through a move, using only the legal moves that the server listed.
//
//   idle --begin--> pick --a cell--> (target | key) --a cell or a key--> idle, and the move is sent
//                     ^------------------cancel--------------'
//
// A cell that a finger may have hit by mistake only proposes the move, which then waits for `confirm`.

/** A finger easily misses a target that is fewer pixels wide than this. */
const FINGER_PIXELS = 38;

/** Returns a test of whether the last press, on a target within `area`, may have been meant for its neighbour. @param {Element} area */
export function watchForSlips(area) {
  let touched = false;
  const note = (/** @type {Event} */ event) => {
    touched = event instanceof PointerEvent && event.pointerType === "touch";
  };
  for (const type of ["pointerdown", "keydown"]) area.addEventListener(type, note, { capture: true });
  return (/** @type {Element} */ target) =>
    touched && target.getBoundingClientRect().width * (visualViewport?.scale ?? 1) < FINGER_PIXELS;
}

/** A written move's parts: "4", "3>4" or "4:X". A word, such as "pass", picks NaN. @param {string} written */
export function readMove(written) {
  const [, pick, sign, rest] = /^(\d+)([>:]?)(.*)$/.exec(written) ?? [];
  return {
    written,
    pick: Number(pick),
    target: sign === ">" ? Number(rest) : null,
    key: sign === ":" ? rest : null,
  };
}

export class MoveEntry {
  /** @type {ReturnType<typeof readMove>[]} */
  #moves = [];
  /** @type {number | null} */
  picked = null;
  /** @type {ReturnType<typeof readMove> | null} */
  proposed = null;
  /** The move that waits for the others who move at once. @type {string | null} */
  sealed = null;

  /** @param {(move: string) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** With no moves, goes idle. @param {string[]} legalMoves */
  begin(legalMoves) {
    this.#moves = legalMoves.map(readMove);
    this.cancel();
  }

  get step() {
    if (!this.#moves.length) return "idle";
    if (this.proposed) return "confirm";
    if (this.picked === null) return "pick";
    return this.keys.length ? "key" : "target";
  }

  get legal() {
    return this.#moves.map((move) => move.written);
  }

  get slides() {
    return this.#moves.some((move) => move.target !== null);
  }

  get keys() {
    return this.#continuations().flatMap((move) => move.key ?? []);
  }

  /** The numbers that can be chosen now. */
  get offered() {
    if (this.picked === null) return [...new Set(this.#moves.map((move) => move.pick))];
    return this.#continuations().flatMap((move) => move.target ?? []);
  }

  /** Takes a number or a whole move. Returns false if it is no part of a legal move. @param {number | string} pick */
  choose(pick, mayHaveSlipped = false) {
    const finished =
      this.#continuations().find((move) => move.target === pick) ??
      this.#moves.find((move) => move.written === String(pick));
    this.proposed = (mayHaveSlipped && finished) || null;
    if (finished) return mayHaveSlipped || this.#finish(finished.written);
    if (!this.#moves.some((move) => move.pick === pick)) return false;
    this.picked = pick === this.picked ? null : Number(pick);
    return true;
  }

  /** @param {string} key */
  press(key) {
    const move = this.#continuations().find((each) => each.key === key.toUpperCase());
    return move ? this.#finish(move.written) : false;
  }

  confirm() {
    if (this.proposed) this.#finish(this.proposed.written);
  }

  cancel() {
    this.picked = this.proposed = null;
  }

  #continuations() {
    return this.#moves.filter((move) => move.pick === this.picked);
  }

  /** Idle first, so that a double click cannot send twice. @param {string} written */
  #finish(written) {
    this.begin([]);
    this.send(written);
    return true;
  }
}
