// A ladder's ratings on one scale, in columns. Nobody can scroll a projector, so they turn their own pages.

import { byId, fill, html, say, svg } from "../dom.js";
import { playerName } from "../players.js";
import { turnPages } from "../scrolling.js";

/** @typedef {{name: string, rating: number, low: number, high: number, games: number}} Rated */

const [MOST_ROWS, MOST_COLUMNS, MARGIN] = [24, 3, 120];
const list = byId("standings");
let shown = "";

/** @param {{standings: Rated[], references: Rated[], unrated: string[]}} ladder @param {string | null} own */
export function showRatings({ standings, references, unrated }, own) {
  say(byId("unrated"), unrated.length ? `Waiting for a first game: ${unrated.join(", ")}` : "");
  const all = [...standings, ...references].sort((one, other) => other.rating - one.rating);
  byId("empty").hidden = all.length + unrated.length > 0;
  byId("key").hidden = list.hidden = !all.length;
  if (!all.length || JSON.stringify(all) === shown) return;
  shown = JSON.stringify(all);
  const [least, most] = [all[all.length - 1].rating - MARGIN, all[0].rating + MARGIN];
  /** @param {number} rating */
  const x = (rating) => `${Math.max(0, Math.min(100, (100 * (rating - least)) / (most - least)))}%`;
  /** @type {(style: string, from: number, to: number, y1: string, y2?: string) => SVGElement} */
  const line = (style, from, to, y1, y2 = y1) =>
    svg("line", { class: style, x1: x(from), x2: x(to), y1, y2 });
  const places = new Map(standings.map((each, n) => [each, n + 1]));
  const rows = all.map((each) => {
    const { name, rating, low, high, games } = each;
    const place = places.get(each);
    return html(
      "li",
      { class: !place && "reference", "aria-current": Boolean(place) && name === own },
      place ? html("span", { class: "soft number" }, String(place)) : html("span", { class: "tag" }, "ref"),
      playerName(name),
      html("strong", { class: "number" }, String(rating)),
      svg(
        "svg",
        { role: "img", "aria-label": `from ${low} to ${high}, after ${games} games` },
        ...references.map((bot) => line("landmark", bot.rating, bot.rating, "0", "100%")),
        line("interval", low, high, "50%"),
        svg("circle", { cx: x(rating), cy: "50%", r: "0.25em" }),
      ),
    );
  });
  const columns = Math.min(MOST_COLUMNS, Math.ceil(all.length / MOST_ROWS));
  const length = Math.min(MOST_ROWS, Math.ceil(all.length / columns));
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(length));
  fill(list, ...rows);
  showPage();
}

const pages = () => Math.ceil(list.scrollWidth / list.clientWidth - 0.1);
const page = () => Math.ceil(list.scrollLeft / list.clientWidth - 0.1);

function showPage() {
  say(byId("standings-range"), pages() > 1 ? `Page ${page() + 1} of ${pages()}` : "");
}

turnPages(list, () => list.scrollTo({ left: ((page() + 1) % pages()) * list.clientWidth }), showPage);
addEventListener("resize", showPage);
