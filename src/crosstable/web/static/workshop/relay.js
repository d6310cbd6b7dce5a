// Between the hall and a bot in Python. The bot is told its own seat's news, and all that goes back is a move or
// a resignation, whose match, seat and turn are chosen here. It uses no timer, since a hidden tab's are slowed.

/** @import { Message } from "../link.js" */
/** @import { Report } from "./python.js" */

const LONGEST_MOVE = 40;

/** A game of the hall's own needs its file. @param {string} name */
async function codeOf(name) {
  const response = await fetch(`/games/${encodeURIComponent(name)}.py`).catch(() => null);
  return response?.ok ? response.text() : null;
}

/** The bot's copy of its match's log. Unlike a table's, it outlasts a reconnection, so the bot hears each event once. */
export class Relay {
  #match = "";
  /** @type {number | null} */
  #seat = null;
  /** The seat's events, of which Python has been told the first `#told`. @type {any[]} */
  #log = [];
  #told = 0;
  /** @type {{turn?: number}} */
  #view = {};
  /** @type {{turn: number, seconds: number | null, at: number} | null} */
  #offer = null;
  /** What Python is working on. @type {{log: any[], turn?: number} | null} */
  #asked = null;
  /** It is sent again if its turn is offered again. @type {Message | null} */
  #answer = null;
  /** The hall's coded games, with their versions. @type {Record<string, number>} */
  #coded = {};
  /** @type {Map<string, Promise<string | null>>} */
  #codes = new Map();
  #wake = () => {};

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
  }

  get isPlaying() {
    return this.#log.length > 0 && this.#log[this.#log.length - 1].type !== "ended";
  }

  /** @param {Message} message */
  receive(message) {
    if (message.coded_games) this.#fetchCodes(message.coded_games);
    if (message.type === "seated") {
      const seat = message.playing ? message.seat : null;
      if (message.match !== this.#match || seat !== this.#seat) this.#forget();
      [this.#match, this.#seat] = [message.match, seat];
    } else if (message.match !== this.#match || this.#seat === null) return;
    else if (message.type === "view") this.#takeIn(message);
    else if (message.type === "your_turn")
      this.#offer = { turn: message.turn, seconds: message.seconds, at: performance.now() };
    else if (message.reason === "not_found") this.#forget();
    this.#wake();
  }

  /** For a new interpreter, which must be told any unfinished game from its start. */
  startAgain() {
    [this.#told, this.#asked] = [this.isPlaying ? 0 : this.#log.length, null];
  }

  /** Sends the bot's answer on, and resolves to its next news. @param {Report} report @param {AbortSignal} signal */
  async exchange({ move, resigns }, signal) {
    const [asked, sender] = [this.#asked, { type: "request", match: this.#match, seat: this.#seat }];
    if (asked?.log === this.#log && this.isPlaying) {
      if (resigns) this.#answer = { ...sender, request: { type: "resign" } };
      else if (asked.turn !== undefined && typeof move === "string")
        this.#answer = {
          ...sender,
          turn: asked.turn,
          request: { type: "move", move: move.slice(0, LONGEST_MOVE) },
        };
      if (this.#answer && (resigns || this.#answer.turn === asked.turn)) this.send(this.#answer);
      if (this.#offer?.turn === asked.turn) this.#offer = null;
    }
    signal.addEventListener("abort", this.#stop);
    while (!signal.aborted) {
      const [news, name] = [this.#news(), this.#log[0]?.game.name];
      if (news) return { ...news, code: (news.events[0]?.n === 1 && (await this.#codes.get(name))) || null };
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
      });
    }
  }

  #stop = () => this.#wake();

  #news() {
    const [events, answer] = [this.#log.slice(this.#told), this.#answer];
    if (this.#offer && answer && (answer.turn ?? this.#offer.turn) === this.#offer.turn) {
      this.send(answer);
      this.#offer = null;
    }
    const offer = this.#offer?.turn === this.#view.turn && this.isPlaying ? this.#offer : null;
    if (!events.length && !offer) return null;
    [this.#told, this.#asked] = [this.#log.length, { log: this.#log, turn: offer?.turn }];
    const seconds = offer?.seconds && Math.max(0.01, offer.seconds - (performance.now() - offer.at) / 1000);
    return { seat: this.#seat, events, view: this.#view, offer: offer && { seconds } };
  }

  /** The table asks for whatever is missing. @param {Message} message */
  #takeIn({ events, view }) {
    // A server that was restored from a backup has another log. So has a finished game, whose secrets are out.
    const differs = (/** @type {any} */ event, /** @type {number} */ n) =>
      JSON.stringify(event) !== JSON.stringify(events[n]);
    if (events[0]?.n === 1 && this.#log.some(differs)) {
      this.#forget();
      if (view.outcome) return;
    }
    for (const event of events) if (event.n === this.#log.length + 1) this.#log.push(event);
    if (!(events[0]?.n > this.#log.length + 1)) this.#view = view;
  }

  #forget() {
    [this.#log, this.#told, this.#offer, this.#answer] = [[], 0, null, null];
  }

  /** Before any clock runs. @param {Record<string, number>} versions */
  #fetchCodes(versions) {
    for (const [name, version] of Object.entries(versions))
      if (this.#coded[name] !== version) this.#codes.set(name, codeOf(name));
    this.#coded = versions;
  }
}
