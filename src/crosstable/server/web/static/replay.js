// Stepping through a finished game. This also runs inside the downloaded file, with no server.

import { Board } from "./board.js";
import { button, byId, fieldById, fill, html, pageData } from "./dom.js";
import { readMove } from "./move-entry.js";
import { badge } from "./players.js";
import { seatCards } from "./seats.js";

/** @type {{game: import("./board.js").Game, frames: {text: string, view: import("./board.js").View}[], review?: Review | null}} */
const replay = pageData();
/** @typedef {{index: number, seat: number, played: string, better: string}} Mistake */
/** @typedef {Mistake | {opening: number, seat: number}} Review */

const board = new Board(replay.game, { numbered: true });
const slider = fieldById("step");
const last = replay.frames.length - 1;
const lines = replay.frames.map((frame) => html("p", {}, frame.text));

/** @param {number} wanted */
function showStep(wanted) {
  const step = Math.max(0, Math.min(last, wanted));
  const { text, view } = replay.frames[step];
  slider.value = String(step);
  slider.ariaValueText = `${step} of ${last}`;
  board.show(view);
  const { review } = replay;
  const better = review && "index" in review && review.index === step ? readMove(review.better) : null;
  board.flag("advised", better ? board.cellsOf(better.pick, better.target) : []);
  fill(byId("seats"), ...seatCards(replay.game, view, null));
  fill(byId("prompt"), better ? `Here ${better.written} would have held.` : (view.verdict ?? text));
  lines.forEach((line, n) => {
    line.classList.toggle("soft", n > step);
  });
}

function showReview() {
  if (!replay.review) return;
  const { review } = replay;
  const { name } = replay.frames[0].view.seats[review.seat];
  const index = "index" in review ? review.index : review.opening;
  let verdict = `The opening that was drawn by lot was already lost for ${name}, and no later move could have held.`;
  if ("index" in review) {
    lines[index + 1].append(" ", badge("the losing move", "bad"));
    verdict = `${name} lost the game with move ${index + 1}, by playing ${review.played}. Playing ${review.better} would have held.`;
  }
  fill(
    byId("review"),
    html("h2", {}, "The turning point"),
    html("p", {}, verdict),
    html(
      "div",
      {},
      button("Show that position", () => showStep(index)),
    ),
  );
  byId("review").hidden = false;
}

/** @type {Record<string, () => number>} */
const moves = {
  Home: () => 0,
  ArrowLeft: () => Number(slider.value) - 1,
  ArrowRight: () => Number(slider.value) + 1,
  End: () => last,
};
for (const [key, step] of Object.entries(moves)) byId(key).addEventListener("click", () => showStep(step()));
document.addEventListener("keydown", (event) => {
  if (!(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  showStep(moves[event.key]());
});
slider.max = String(last);
slider.addEventListener("input", () => showStep(Number(slider.value)));
fill(byId("board"), board.element);
fill(byId("log"), ...lines);
showStep(last);
showReview();

// The search can take a second, which the page need not wait for.
const reviewPath = byId("review").dataset.from;
if (reviewPath) {
  // The replay is whole without it.
  replay.review = await fetch(reviewPath)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  showReview();
}
