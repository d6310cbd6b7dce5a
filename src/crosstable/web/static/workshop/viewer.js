// The game beside the editor, to step through while it is played and afterwards.

import { byId, fieldById, fill, html } from "../dom.js";
import { showReplay } from "../replay-viewer.js";
import { showStatus } from "./jobs.js";
import { showProblem } from "./problem.js";

/** @import { Jobs } from "./jobs.js" */
/** @import { Report } from "./python.js" */

export class Viewer {
  /** The game on show, and the number of the event after which it is shown. @type {{summary: any, n: number} | null} */
  position = null;
  /** @type {Parameters<typeof showReplay>[0]} */
  #replay;
  #showReview = () => {};

  /** @param {Jobs} jobs */
  constructor(jobs) {
    this.jobs = jobs;
    this.#replay = { game: jobs.data.game, frames: [] };
    this.showNoGame();
  }

  showNoGame() {
    this.#replay = { game: this.jobs.data.game, frames: this.jobs.data.frames };
    showReplay(this.#replay, byId("table"));
    this.clear();
    fill(byId("prompt"));
    fill(
      byId("log"),
      html("p", { class: "soft" }, "Each move will be listed here, with what your bot printed."),
    );
  }

  /** The handlers for a job that plays or shows a game. With `atTheMistake`, it goes to the losing move. */
  handlers(atTheMistake = false) {
    return {
      game: (/** @type {Report} */ report) => this.#show(report),
      review: (/** @type {Report} */ { review, oversight }) => {
        Object.assign(this.#replay, { review, oversight });
        this.#showReview();
        if (atTheMistake && review) byId("review").querySelector("button")?.click();
        else if (atTheMistake) this.#showUnproven();
      },
    };
  }

  /** Takes the means of stepping away, as for a game by hand. */
  clear() {
    this.position = byId("table").onkeydown = null;
    byId("stepping").hidden = byId("review").hidden = true;
  }

  #showUnproven() {
    const { oversight } = this.#replay;
    const movers = this.#replay.frames.map(({ view }) => view.to_move);
    const slider = fieldById("step");
    slider.value = String(oversight?.index ?? movers.lastIndexOf(this.position?.summary.seat));
    slider.dispatchEvent(new Event("input"));
    showStatus(
      oversight?.explanation ??
        "A short search could not prove where this game was lost. Here is your bot's last turn.",
    );
  }

  /** @param {Report} report */
  #show({ frames, summary, problem }) {
    this.#replay = { game: this.jobs.data.game, frames };
    byId("stepping").hidden = false;
    this.#showReview = showReplay(this.#replay, byId("table"), ({ n, view }) => {
      // After a fault, the position to try again is the one that provoked it.
      const from = view.outcome ? problem && frames[frames.length - 2]?.n : n;
      this.position = { summary, n: from };
      fieldById("run-from-here").disabled = !from;
    });
    const { outcome } = frames[frames.length - 1].view;
    if (!outcome) return;
    const { winner, places } = outcome;
    const result = places[summary.seat] > 1 ? "lost" : winner === summary.seat ? "won" : "drew";
    const ending = places.length > 1 ? `Your bot ${result}.` : "The game is over.";
    showStatus(problem ? `${ending} What went wrong is under your code.` : ending, problem ? "error" : "");
    showProblem(this.jobs.project, problem);
  }
}
