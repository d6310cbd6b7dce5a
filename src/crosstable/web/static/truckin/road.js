// The snaking road, with a sign at each stop.

import { fill, onPress, svg } from "../dom.js";
import { counted, dollars, iconOf, kindName } from "./values.js";

/** @import { RoadGame, RoadView, Site } from "./values.js" */
/** @typedef {[number, number]} Point */

const [WIDTH, HEIGHT, LANE, VERGE] = [150, 172, 138, 40];
/** @type {Record<string, string>} */
const PURPOSES = {
  union_hall: "a fresh start",
  alices: "doubles cash",
  rough_road: "rough road",
  weigh_station: "weigh station",
};

export class Road {
  /** @param {RoadGame} game @param {number} columns @param {(stop: number) => void} choose */
  constructor(game, columns, choose) {
    this.game = game;
    this.columns = columns;
    this.sites = Object.values(game.stops).sort((a, b) => a.number - b.number);
    this.signs = this.sites.map((site) => this.#drawSign(site, choose));
    this.traffic = svg("g", { class: "traffic", "aria-hidden": "true" });
    const d = `M${this.route(0.4, this.sites.length + 0.3).join("L")}`;
    const [width, height] = [columns * WIDTH + 2 * VERGE, Math.ceil(this.sites.length / columns) * HEIGHT];
    this.element = svg(
      "svg",
      { class: "road", viewBox: `${-VERGE} 0 ${width} ${height}`, role: "group", "aria-label": "The road" },
      svg("path", { class: "tarmac", d }),
      svg("path", { class: "centre-line", d }),
      ...this.signs,
      this.traffic,
    );
  }

  /** `position` is a stop's number, with a fraction for just before or after it. @param {number} position @returns {Point} */
  at(position) {
    const row = this.#rowOf(position);
    const along = (position - row * this.columns - 0.5) * WIDTH;
    return [row % 2 ? this.columns * WIDTH - along : along, row * HEIGHT + LANE];
  }

  /** The corners of the way from one position to another. @param {number} from @param {number} to @returns {Point[]} */
  route(from, to) {
    if (from > to) return this.route(to, from).reverse();
    const points = [this.at(from)];
    for (let row = this.#rowOf(from); row < this.#rowOf(to); row++) {
      const x = row % 2 ? -VERGE / 2 : this.columns * WIDTH + VERGE / 2;
      points.push([x, row * HEIGHT + LANE], [x, (row + 1) * HEIGHT + LANE]);
    }
    return [...points, this.at(to)];
  }

  /** @param {RoadView} view */
  show(view) {
    this.sites.forEach((site, index) => {
      const [sign, market] = [this.signs[index], view.stops[`RS${site.number}`]];
      const price = market && (market.cents ? dollars(Math.round(market.cents / 100)) : `${market.ratio}%`);
      const longest = site.kind === "alices" && this.game.settings.alice_stay;
      const stay = longest ? `max ${counted(longest, this.game.time_unit)}` : "";
      const figures = market ? `${price} × ${market.quantity}` : stay;
      const line = /** @type {Element} */ (sign.querySelector(".figures"));
      if (line.textContent === figures && sign.ariaLabel) return;
      fill(line, figures);
      sign.classList.toggle("sold-out", market?.quantity === 0);
      sign.ariaLabel = `Stop ${site.number}, ${site.sign}, ${this.#purpose(site)} ${figures}`;
    });
  }

  /** Makes these stops, and no others, buttons. @param {number[]} stops @param {number} here @param {number} goal */
  offer(stops, here, goal) {
    this.element.classList.toggle("offering", stops.length > 0);
    this.signs.forEach((sign, index) => {
      const offered = stops.includes(index + 1);
      sign.classList.toggle("offered", offered);
      sign.classList.toggle("here", here === index + 1);
      sign.classList.toggle("goal", goal === index + 1);
      sign.role = offered ? "button" : "img";
      sign.tabIndex = offered ? 0 : -1;
    });
  }

  /** @param {number} position */
  #rowOf(position) {
    return Math.max(0, Math.floor((Math.round(position) - 1) / this.columns));
  }

  /** @param {Site} site */
  #purpose({ kind, goods = "" }) {
    const name = this.game.goods[goods]?.plural ?? kindName(goods);
    return PURPOSES[kind] ?? `${{ consumer: "buys", dump: "takes" }[kind] ?? "sells"} ${name}`;
  }

  /** @param {Site} site @param {(stop: number) => void} choose */
  #drawSign(site, choose) {
    const [x, y] = this.at(site.number);
    /** @type {(style: string, y: number, text: string, room: number) => SVGElement} */
    const line = (style, y, text, room) =>
      svg(
        "text",
        { class: style, y, textLength: text.length > room && 128, lengthAdjust: "spacingAndGlyphs" },
        text,
      );
    const sign = svg(
      "g",
      {
        class: `stop ${site.kind}`,
        transform: `translate(${x},${y - LANE})`,
        role: "img",
        "data-stop": site.number,
      },
      svg("rect", { class: "hit", x: -WIDTH / 2, width: WIDTH, height: HEIGHT }),
      svg("rect", { class: "sign", x: -70, y: 3, width: 140, height: 100, rx: 12 }),
      svg("text", { class: "stop-number", x: -62, y: 25 }, String(site.number)),
      svg("text", { class: "icon", y: 33 }, iconOf(site.kind) ?? iconOf(site.goods ?? "")),
      line("name", 56, site.sign, 12),
      line("purpose", 75, this.#purpose(site), 15),
      svg("text", { class: "figures", y: 95 }),
    );
    onPress(sign, () => choose(site.number));
    return sign;
  }
}
