// Walks a player through a move, using only the legal moves that the server listed.
//
//   idle --begin--> pick --a cell--> (target | key) --a cell or a key--> idle, and the move is sent
//                     ^------------------cancel--------------'

/** A written move's parts: "4", "3>4" or "4:X". @param {string} written */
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

  /** @param {(move: string) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** With no moves, goes idle. @param {string[]} legalMoves */
  begin(legalMoves) {
    this.#moves = legalMoves.map(readMove);
    this.picked = null;
  }

  get step() {
    if (!this.#moves.length) return "idle";
    if (this.picked === null) return "pick";
    return this.keys.length ? "key" : "target";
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

  /** Returns false for a choice that is no part of a legal move. @param {number} pick */
  choose(pick) {
    const finished =
      this.#continuations().find((move) => move.target === pick) ??
      this.#moves.find((move) => move.written === String(pick));
    if (finished) return this.#finish(finished.written);
    if (!this.#moves.some((move) => move.pick === pick)) return false;
    this.picked = pick === this.picked ? null : pick;
    return true;
  }

  /** @param {string} key */
  press(key) {
    const move = this.#continuations().find((each) => each.key === key.toUpperCase());
    return move ? this.#finish(move.written) : false;
  }

  cancel() {
    this.picked = null;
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
