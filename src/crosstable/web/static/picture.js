// Draws the picture that a game makes of itself, part by part.

import { drawMark, spoken } from "./board.js";
import { fill, html, svg } from "./dom.js";
import { keepingPlace } from "./focus.js";
import { watchForSlips } from "./move-entry.js";
import { playerName } from "./players.js";

/** @import { MatchEvent, View } from "./drawing.js" */
/** @import { MoveEntry } from "./move-entry.js" */
/**
 * @typedef {{face: string | null, move?: string | null, seat?: number | null, label?: string}} Item
 * @typedef {{part: string, label: string, seat: number | null, columns?: number, items: Item[]}} Part
 * @typedef {{style: string, name?: string, content: (Node | string | false)[], corner?: string}} Face
 */

/** The pips of each face of a die, as cells of a grid of three by three. @type {Map<string | null, string>} */
const PIPS = new Map(Object.entries({ 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" }));
const SUIT = /[♠♣♥♦♤♧♡♢]/;
/** Up to this many cards or dice are drawn larger, and a hand of more is fanned, unless it is one's own. */
const FEW = 3;
const THUMBNAIL_PADDING = 10;

/** A long face is set smaller, to stay on its card, die or cell. @param {string} face */
function lettering(face) {
  const letters = html("span", { class: "lettering" }, face);
  letters.style.setProperty("--length", String([...face].length));
  return letters;
}

/** How each kind of part draws a face. @type {Record<string, (face: string | null) => Face>} */
const FACES = {
  board(face) {
    if (face === null) return { style: "tile unknown", name: "hidden", content: ["?"] };
    const mark = /^[xo#]$/.test(face) && svg("svg", { viewBox: "0 0 100 100" }, drawMark(face));
    if (face === ".") return { style: "tile vacant", name: spoken(face), content: [] };
    return { style: "tile", name: mark ? spoken(face) : face, content: [mark || lettering(face)] };
  },
  cards(face) {
    if (face === null) return { style: "playing-card back", name: "face down", content: [] };
    const [suit] = SUIT.exec(face) ?? [""];
    const rank = face.replace(suit, "").replace("\ufe0f", "");
    const style = `playing-card ${/[♥♦♡♢]/.test(suit) ? "suited red" : suit && "suited"}`;
    const isShort = [...rank].length <= 2;
    const content = [lettering((isShort && suit) || face)];
    return { style, name: face, content, corner: isShort ? `${rank}\n${suit}` : undefined };
  },
  dice(face) {
    if (face === null) return { style: "die back", name: "hidden", content: ["?"] };
    const pips = [...(PIPS.get(face) ?? "")].map((cell) =>
      svg("circle", { cx: 26 + 24 * (Number(cell) % 3), cy: 26 + 24 * Math.floor(Number(cell) / 3), r: 9 }),
    );
    const drawn = pips.length ? svg("svg", { viewBox: "0 0 100 100" }, ...pips) : lettering(face);
    return { style: "die", name: face, content: [drawn] };
  },
  counters: (face) => ({ style: "counter", content: [html("strong", {}, face ?? "?")] }),
  text(face) {
    if (!face?.includes("\n")) return { style: "words", content: [face ?? "?"] };
    const lines = html("pre", { class: "scrolls", tabindex: 0 }, face);
    lines.style.setProperty("--length", String(Math.max(...face.split("\n").map((line) => line.length))));
    return { style: "words", content: [lines] };
  },
  buttons: (face) => ({ style: "button", content: [face ?? "?"] }),
};

/** Lets each button in `within` be pressed only while its move is legal. @param {Element} within @param {MoveEntry} entry */
export function offerButtons(within, entry) {
  const legal = new Set(entry.legal);
  for (const control of within.querySelectorAll("[data-move]")) {
    const move = control.getAttribute("data-move") ?? "";
    control.setAttribute("aria-disabled", String(!legal.has(move)));
    control.classList.toggle("legal", legal.has(move));
    control.classList.toggle("proposed", move === entry.proposed?.written);
    control.classList.toggle("sealed", move === entry.sealed);
  }
}

/** The drawing of a game that describes itself in parts: boards, cards, dice, counters, text and buttons. */
export class Picture {
  marksLastMove = false;
  #parts = html("div", { class: "parts" });
  /** Each part as it was last drawn. @type {{part: Part, key: string}[]} */
  #drawn = [];
  /** @type {string[] | undefined} */
  #names;
  #fitter = new ResizeObserver(() => this.#fit());
  #width = 1;
  #height = 1;

  /**
   * With `choose`, items that carry a move are buttons. A `thumbnail` scales itself to the box that it is given.
   * @param {string} title
   * @param {{choose?: (move: string, mayHaveSlipped: boolean) => void, thumbnail: boolean}} options
   */
  constructor(title, { choose, thumbnail }) {
    this.choose = choose;
    this.thumbnail = thumbnail;
    const attributes = {
      class: thumbnail ? "picture thumbnail" : "picture",
      role: "group",
      "aria-label": title,
    };
    this.element = html("div", attributes, this.#parts);
    this.mayHaveSlipped = watchForSlips(this.element);
    if (thumbnail) this.#fitter.observe(this.element);
  }

  /**
   * A part that has not changed stays on the page, since replacing a button while it is pressed loses the click.
   * @param {View} view @param {number | null} own @param {MatchEvent[]} events
   */
  show({ picture: parts = [], seats, outcome }, own = null, events = []) {
    const picture = parts.filter(({ part }) => this.choose || part !== "buttons");
    this.#names = seats?.map((seat) => seat.name);
    const before = this.#drawn;
    const draws = events.flatMap((event) => (event.type === "drawn" && event.move) || []);
    this.#drawn = picture.map((part) => ({ part, key: JSON.stringify([part, own, this.#names]) }));
    keepingPlace(this.element, () => {
      this.#drawn.forEach(({ part, key }, n) => {
        // A die that comes up as it lay has been rolled all the same.
        const isRolled = part.part === "dice" && draws.join() === part.items.map((item) => item.face).join();
        if (key === before[n]?.key && !isRolled) return;
        const former = before.find((each) => each.part.part === part.part && each.part.seat === part.seat);
        const known = before.length ? (!isRolled && former?.part.items) || [] : part.items;
        const element = this.#drawPart(part, known, own);
        if (this.#parts.children[n]) this.#parts.children[n].replaceWith(element);
        else this.#parts.append(element);
      });
      for (const gone of [...this.#parts.children].slice(picture.length)) gone.remove();
    });
    if (picture.some(({ part }) => part === "cards" || part === "dice")) this.element.classList.add("felt");
    this.element.querySelectorAll(".tile").forEach((tile, cell) => {
      tile.classList.toggle("won", Boolean(outcome?.line.includes(cell)));
    });
    if (!this.thumbnail) return;
    for (const text of this.element.querySelectorAll("pre")) text.removeAttribute("tabindex");
    // Observing afresh measures it once it has been laid out, together with all the others on a wall.
    this.#fitter.unobserve(this.#parts);
    this.#fitter.observe(this.#parts);
  }

  /** @param {HTMLElement} frame */
  putIn(frame) {
    fill(frame, this.element);
  }

  /** @param {MoveEntry} entry */
  offer(entry) {
    offerButtons(this.element, entry);
    const carried = new Set(this.#drawn.flatMap(({ part }) => part.items.map((item) => item.move)));
    return entry.legal.filter((move) => !carried.has(move));
  }

  /** @param {MoveEntry} entry */
  instruction(entry) {
    if (entry.proposed) return "Press Play, or pick another.";
    const things = { ".playing-card": "card", ".die": "die", ".tile": "cell" };
    const [, thing] =
      Object.entries(things).find(([kind]) => this.element.querySelector(`${kind}.legal`)) ?? [];
    return thing ? `Your move: pick a ${thing}.` : "Your move.";
  }

  /** Arrows go among buttons in the same way wherever they are, so that is left to the table. @param {MoveEntry} entry */
  focusChoice(entry) {
    if (entry.proposed) /** @type {HTMLElement | null} */ (this.element.querySelector(".proposed"))?.focus();
    return Boolean(entry.proposed);
  }

  advise() {}

  /** @param {string} sentence */
  locate(sentence) {
    return sentence;
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return playerName(this.#names?.[seat] ?? `Seat ${seat + 1}`);
  }

  /** Items that are not among the `known` arrive with a flourish. @param {Part} part @param {Item[]} known @param {number | null} own */
  #drawPart({ part: kind, label, seat, columns = 1, items }, known, own) {
    const drawn = items.map((item, n) => {
      const place =
        kind === "board" ? `row ${Math.floor(n / columns) + 1}, column ${(n % columns) + 1}: ` : "";
      const element = this.#drawItem(item, FACES[kind] ?? FACES.text, place);
      // Cards close up when one is played, so a card is known by its face and not by its place.
      const lookalikes = kind === "cards" ? known : known.slice(n, n + 1);
      element.classList.toggle("fresh", !lookalikes.some(({ face }) => face === item.face));
      return element;
    });
    const row = html("div", { class: "items" }, ...drawn);
    row.style.setProperty("--across", String(columns));
    row.style.setProperty("--down", String(Math.ceil(items.length / columns)));
    const hasOwner = typeof seat === "number";
    const isOwn = hasOwner && seat === own;
    const isPlayable = isOwn || (this.choose && items.some((item) => item.move));
    const isFanned =
      !isPlayable &&
      items.length > (hasOwner ? FEW : 2 * FEW) &&
      !row.querySelector(":scope > :not([data-corner], .back)");
    const caption = html(
      "figcaption",
      {},
      hasOwner && html("strong", { class: "who" }, this.#nameOf(seat), isOwn && " (you)"),
      label && html("span", {}, label),
    );
    const styles = [
      `part part-${kind}`,
      hasOwner && "owned",
      isOwn && "own",
      isFanned && "fanned",
      items.length <= FEW && "few",
    ];
    return html(
      "figure",
      { class: styles.filter(Boolean).join(" ") },
      (hasOwner || label !== "") && caption,
      row,
    );
  }

  /** @param {Item} item @param {(face: string | null) => Face} drawFace @param {string} place */
  #drawItem({ face, move, seat, label }, drawFace, place) {
    const { style, name, content, corner } = drawFace(face);
    const owner = typeof seat === "number" && this.#nameOf(seat);
    const caption = (owner || label) && html("span", { class: "who" }, owner, label);
    const attributes = { class: style, "aria-label": name && place + name, "data-corner": corner };
    const { choose } = this;
    if (!choose || typeof move !== "string")
      return html("div", { ...attributes, role: name && "img" }, ...content, caption);
    const control = html("button", { ...attributes, type: "button", "data-move": move }, ...content, caption);
    control.addEventListener("click", () => choose(move, this.mayHaveSlipped(control)));
    return control;
  }

  /** It is scaled for the largest that it has been, so that it does not swell and shrink with each move. */
  #fit() {
    const parts = /** @type {HTMLElement[]} */ ([...this.#parts.children]);
    const margin = Math.min(...parts.map((part) => part.offsetLeft)) - THUMBNAIL_PADDING;
    this.#width = Math.max(this.#width, this.#parts.offsetWidth - 2 * margin);
    this.#height = Math.max(this.#height, this.#parts.offsetHeight);
    const { clientWidth, clientHeight, style } = this.element;
    style.setProperty("--fit", String(Math.min(clientWidth / this.#width, clientHeight / this.#height)));
  }
}
