// Stepping through a finished game. This also runs inside the downloaded file, with no server.

import { Board } from "./board.js";
import { button, byId, fieldById, fill, html, pageData } from "./dom.js";
import { readMove } from "./move-entry.js";
import { seatCards } from "./seats.js";

/** @type {{game: import("./board.js").Game, frames: {text: string, view: import("./board.js").View}[], review?: Review | null}} */
const replay = pageData();
/** @typedef {{index: number, played: string, better: string}} Review */

const board = new Board(replay.game, { numbered: true });
const slider = fieldById("step");
const last = replay.frames.length - 1;
const lines = replay.frames.map((frame) => html("p", {}, frame.text));

/** @param {number} wanted */
function showStep(wanted) {
  const step = Math.max(0, Math.min(last, wanted));
  const { text, view } = replay.frames[step];
  slider.value = String(step);
  board.show(view);
  const better = replay.review?.index === step ? readMove(replay.review.better) : null;
  const advised = better ? [better.pick, better.target ?? better.pick] : [];
  board.flag(
    "advised",
    advised.flatMap((pick) => board.cellsOf(pick)),
  );
  fill(byId("seats"), ...seatCards(replay.game, view, null));
  fill(byId("prompt"), better ? `Here ${better.written} would have held.` : (view.verdict ?? text));
  lines.forEach((line, n) => {
    line.classList.toggle("soft", n > step);
  });
}

function showReview() {
  if (!replay.review) return;
  const { index, played, better } = replay.review;
  const { seats, to_move } = replay.frames[index].view;
  lines[index + 1].append(" ", html("span", { class: "badge bad" }, "the losing move"));
  const verdict = `${seats[to_move ?? 0].name} lost the game with move ${index + 1}, by playing ${played}.`;
  fill(
    byId("review"),
    html("h2", {}, "The turning point"),
    html("p", {}, `${verdict} Playing ${better} would have held.`),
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
  const response = await fetch(reviewPath);
  replay.review = response.ok ? await response.json() : null;
  showReview();
}
