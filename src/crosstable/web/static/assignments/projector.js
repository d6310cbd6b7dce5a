// What every ladder's page does: it keeps the ratings up to date, and plays recent games beside them.

import { call } from "../api.js";
import { hideBanner, showServerGone } from "../banner.js";
import { byId, fill, pageData, say } from "../dom.js";
import { showRatings } from "./ratings.js";

/** @typedef {{id: number, names: string[], replay: {game: any, frames: any[]}}} Played */
/** @typedef {{element: HTMLElement, views: any[], show: (view: any) => void}} Tile */

const [POLL_MS, STEP_MS, RESULT_MS, MOST_STEPS] = [3000, 500, 4000, 60];
/** @type {Record<string, string>} */
const STATES = {
  playing: "Playing",
  resting: "Resting until the next hand-in",
  paused: "Paused by the director",
  closed: "Closed",
};
const { api, own } = pageData();
let timer = 0;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function poll() {
  try {
    if (document.hidden) return;
    const ladder = await call("GET", api);
    hideBanner();
    say(byId("wall-status"), STATES[ladder.state]);
    showRatings(ladder, own);
  } catch {
    showServerGone(poll); // If it is only the login or the assignment that has gone, live.js reloads the page.
  } finally {
    clearTimeout(timer);
    timer = setTimeout(poll, POLL_MS);
  }
}

/** A long game skips steps, so that none takes more than half a minute. @param {Tile} tile */
async function play({ views, show }) {
  const last = views.length - 1;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (let step = 0; step < last; step += Math.ceil(last / MOST_STEPS)) {
    show(views[isStill ? last : step]);
    await sleep(STEP_MS);
  }
  show(views[last]);
}

/** @param {(played: Played) => Tile} tileFor */
export async function project(tileFor) {
  poll();
  document.addEventListener("visibilitychange", poll);
  for (;;) {
    /** @type {Played[] | null} */
    const games = document.hidden ? null : await call("GET", `${api}/replays`).catch(() => null);
    if (games) {
      const tiles = games.map(tileFor);
      fill(byId("tables"), ...tiles.map((tile) => tile.element));
      await Promise.all(tiles.map(play));
    }
    await sleep(RESULT_MS);
  }
}
