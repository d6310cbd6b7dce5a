// Stepping through a finished game. This also runs inside files that have no server.

import { followsOn, LastMoves } from "./commentary.js";
import { button, byId, fieldById, fill, html } from "./dom.js";
import { drawingFor } from "./drawing.js";
import { badge } from "./players.js";
import { seatCards } from "./seats.js";

/** @import { Game, MatchEvent, View } from "./drawing.js" */
/** @typedef {{n: number, text: string, move?: string, events?: MatchEvent[], printed?: string, view: View}} Frame */
/** @typedef {{index: number, seat: number, played: string, better: string}} Mistake */
/** @typedef {Mistake | {opening: number, seat: number}} Review */
/** @typedef {{index: number, better: string, explanation: string}} Oversight */

/** A move and what chance made of it are one step, such as a roll and its die. @param {Frame[]} separate */
function withDrawsJoined(separate) {
  /** @type {Frame[]} */
  const joined = [];
  for (const frame of separate) {
    const { text, events = [], printed = "" } = joined[joined.length - 1] ?? {};
    if (frame.events && followsOn(frame.events[0], events[0]))
      joined[joined.length - 1] = {
        ...frame,
        text: `${text} ${frame.text}`,
        events: [...events, ...frame.events],
        printed: printed + (frame.printed ?? ""),
      };
    else joined.push(frame);
  }
  return joined;
}

/**
 * Takes the place of any replay that the page was showing. Returns what to call when its review has come.
 * @param {{game: Game, frames: Frame[], review?: Review | null, oversight?: Oversight | null, step?: number}} replay It opens at `step`.
 * @param {GlobalEventHandlers} keyboard Where the arrow keys work.
 * @param {(frame: Frame) => void} [onStep]
 */
export function showReplay(replay, keyboard, onStep) {
  const drawing = drawingFor(replay.game, { thumbnail: false });
  const slider = fieldById("step");
  const frames = withDrawsJoined(replay.frames);
  const last = frames.length - 1;
  const textOf = (/** @type {Frame} */ { text, move }) => drawing.locate(text, move);
  const located = (/** @type {string} */ move) => drawing.locate(move, move);
  const lines = frames.map((frame) =>
    html(
      "p",
      {},
      html("span", {}, textOf(frame)),
      frame.printed && html("samp", { class: "printed" }, frame.printed),
    ),
  );

  /** @param {number} step */
  function lastMovesAt(step) {
    const lastMoves = new LastMoves();
    for (const { events = [] } of frames.slice(0, step + 1))
      for (const event of events) lastMoves.note(event);
    return lastMoves.bySeat;
  }

  /** @param {number} wanted */
  function showStep(wanted) {
    const step = Math.max(0, Math.min(last, wanted));
    const { view, events } = frames[step];
    slider.value = String(step);
    slider.ariaValueText = `${step} of ${last}`;
    drawing.show(view, null, events);
    const mistake = replay.review ?? replay.oversight;
    const better = mistake && "index" in mistake && mistake.index === step ? mistake.better : null;
    drawing.advise(better);
    fill(
      byId("seats"),
      ...seatCards(replay.game, view, null, drawing.marksLastMove ? null : lastMovesAt(step)),
    );
    const advice = better && `Here ${located(better)} ${replay.review ? "would have held" : "was better"}.`;
    fill(byId("prompt"), advice ?? view.verdict ?? textOf(frames[step]));
    lines.forEach((line, n) => {
      line.classList.toggle("soft", n > step);
      if (n === step) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    });
    // Only the list scrolls. On a phone, scrollIntoView would take the board off the screen.
    const log = byId("log");
    log.scrollTop = lines[step].offsetTop - Math.max(0, log.clientHeight - lines[step].offsetHeight) / 2;
    onStep?.(frames[step]);
  }

  function showReview() {
    byId("review").hidden = !replay.review;
    if (!replay.review) return;
    const { review } = replay;
    const { name } = frames[0].view.seats[review.seat];
    const index = "index" in review ? review.index : review.opening;
    let verdict = `The opening that was drawn by lot was already lost for ${name}, and no later move could have held.`;
    if ("index" in review) {
      lines[index + 1].firstElementChild?.append(" ", badge("the losing move", "bad"));
      verdict = `${name} lost the game with move ${index + 1}, by playing ${located(review.played)}. Playing ${located(review.better)} would have held.`;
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
  }

  /** @type {Record<string, () => number>} */
  const moves = {
    Home: () => 0,
    ArrowLeft: () => Number(slider.value) - 1,
    ArrowRight: () => Number(slider.value) + 1,
    End: () => last,
  };
  for (const [key, step] of Object.entries(moves)) byId(key).onclick = () => showStep(step());
  keyboard.onkeydown = (event) => {
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    showStep(moves[event.key]());
  };
  slider.max = String(last);
  slider.oninput = () => showStep(Number(slider.value));
  drawing.putIn(byId("board"));
  fill(byId("log"), ...lines);
  showReview();
  showStep(replay.step ?? last);
  return showReview;
}
