// Test: what `crosstable check` finds, and the score of a hundred games, of which each loss can be opened.

import { button, byId, fill, html, say } from "../dom.js";
import { chosenOpponent, showStatus } from "./jobs.js";

/** @import { Jobs } from "./jobs.js" */
/** @import { Report } from "./python.js" */
/** @import { Viewer } from "./viewer.js" */

const GAMES = 100;
const LETTERS = new Map(Object.entries({ won: "W", drawn: "D", lost: "L" }));

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** The score and its error bars, and a square for each game. */
class Scoreboard {
  #results = /** @type {string[]} */ ([]);
  #score = html("strong", { class: "big-score" });
  #words = html("span");
  #bar = html("div", { class: "error-bar", "aria-hidden": "true" }, html("span"), html("span"));
  #squares = html("div", { class: "squares", role: "group", "aria-label": "The games" });

  /** @param {string} opponent @param {string} note @param {(number: number, summary: object) => void} open */
  constructor(opponent, note, open) {
    this.open = open;
    this.element = html(
      "div",
      { class: "stack scoreboard" },
      html("h2", {}, `${GAMES} games against ${opponent}`),
      note && html("p", { class: "soft small" }, note),
      html("p", {}, this.#score, " ", this.#words),
      this.#bar,
      this.#squares,
    );
  }

  /** @param {Report} report */
  add({ result, score: { mean, low, high }, summary }) {
    if (this.#results.length === GAMES || !LETTERS.has(result)) throw new Error("The test went astray.");
    const number = this.#results.push(result);
    const count = (/** @type {string} */ word) => this.#results.filter((each) => each === word).length;
    const tally = [...LETTERS.keys()].map((word) => `${word} ${count(word)}`).join(", ");
    const advice = count("lost") ? " Open a lost game to see where it went wrong." : "";
    say(this.#score, percent(mean));
    say(
      this.#words,
      `of the points${number < GAMES ? " so far" : ""}: ${tally}. Its true score is likely ${percent(low)} to ${percent(high)}.${advice}`,
    );
    for (const [name, share] of Object.entries({ mean, low, high }))
      this.#bar.style.setProperty(`--${name}`, percent(share));
    const [letter, attributes] = [
      LETTERS.get(result) ?? "",
      { class: result, title: `Game ${number}, ${result}` },
    ];
    this.#squares.append(
      result === "lost"
        ? button(letter, () => this.open(number, summary), { ...attributes, "aria-label": attributes.title })
        : html("span", { ...attributes, "aria-hidden": "true" }, letter),
    );
    if (number === GAMES) showStatus(`The test is done: ${percent(mean)} of the points.`);
  }
}

/** @param {Jobs} jobs @param {Viewer} viewer */
export function offerTest(jobs, viewer) {
  /** @param {number} number @param {object} summary */
  function open(number, summary) {
    jobs.start(`Opening game ${number}.`, { job: "show", summary }, viewer.handlers(true));
    byId("table").scrollIntoView({ block: "nearest" });
  }

  byId("test").onclick = () => {
    const [chosen, file, results] = [chosenOpponent(), jobs.project.bot, byId("results")];
    const isHere = ["house", "file"].includes(chosen.kind);
    const opponent = isHere ? chosen : { kind: "house", name: "random" };
    const note = chosen.kind === "hall" ? `${chosen.name} plays from the hall, one game at a time.` : "";
    const scoreboard = new Scoreboard(opponent.name, note, open);
    results.hidden = true;
    viewer.showNoGame(); // The last one would be taken for the test's.
    jobs.start(
      `Checking ${file}.`,
      { job: "test", file, opponent, seats: jobs.data.seats },
      {
        ...viewer.handlers(),
        check({ ok, findings }) {
          const verdict = html("h2", {}, ok ? "The check found no faults" : "The check found a fault");
          const words = html(ok ? "pre" : "p", {}, String(findings).trimEnd());
          fill(results, ok && scoreboard.element, verdict, words);
          results.hidden = false;
          if (ok) showStatus(`${file} is playing ${GAMES} games.`, "busy");
        },
        result(report) {
          const isFirst = !results.querySelector(".squares > *");
          scoreboard.add(report);
          if (isFirst) scoreboard.element.scrollIntoView({ block: "nearest" });
        },
      },
    );
  };
}
