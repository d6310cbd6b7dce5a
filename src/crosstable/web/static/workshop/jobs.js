// Doing one job at a time in Python, with the status line and the Stop button. Each action goes through here.

import { messageOf } from "../api.js";
import { tell } from "../dialogs.js";
import { byId, fieldById, say } from "../dom.js";
import { showProblem } from "./problem.js";
import { Python } from "./python.js";

/** @import { Game } from "../drawing.js" */
/** @import { Frame } from "../replay-viewer.js" */
/** @import { Project } from "./project.js" */
/** @import { Report } from "./python.js" */
/**
 * @typedef {{key: string, game: Game, frames: Frame[], seats: number, move_time: number, source: object, kit: string, starter: string, assignment: string | null, isMember: boolean, entered: string[]}} PageData
 * @typedef {{job: string} & Record<string, unknown>} Job
 * @typedef {Record<string, (report: Report, signal: AbortSignal) => unknown>} Handlers
 * @typedef {(signal: AbortSignal) => Promise<unknown>} Work
 * @typedef {{kind: string, name: string}} Opponent
 */

/** @param {string} text @param {"" | "busy" | "error"} style */
export function showStatus(text, style = "") {
  say(byId("status"), text);
  byId("status").className = `status ${style}`;
}

/** On a phone the game is below the code, and a button would seem to have done nothing. @param {Element} element */
export function bringIntoView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) element.scrollIntoView();
}

/** @returns {Opponent} */
export function chosenOpponent() {
  const [kind, ...name] = fieldById("opponent").value.split(":");
  return { kind, name: name.join(":") };
}

export class Jobs {
  /** @type {AbortController | null} */
  #running = null;
  #hasWorked = false;
  #isHeld = false;

  /** @param {PageData} data @param {Project} project */
  constructor(data, project) {
    this.data = data;
    this.project = project;
    this.python = new Python(data.kit);
    byId("stop").onclick = () => this.stop(this.#isHeld ? "Your bot has left its seat." : "Stopped.");
  }

  /** @param {string} status @param {"" | "error"} style */
  stop(status, style = "") {
    this.#finish();
    showStatus(status, style);
  }

  /** Loads Python before it is needed. */
  async prepare() {
    showStatus("Python is loading. You can type already.", "busy");
    const failure = await this.python.start().then(() => "", messageOf);
    if (!this.#hasWorked) showStatus(failure || "Ready. Press Run to see your bot play.", failure && "error");
  }

  /** A job of `inPython`, with the files as they are now. @param {string} doing @param {Job} job @param {Handlers} handlers */
  start(doing, job, handlers) {
    return this.do((signal) => this.inPython(doing, this.withFiles(job), handlers, signal));
  }

  /** Ends any other job. The signal is aborted when this one ends, in any way. @param {Work} work */
  async do(work) {
    if (this.#isHeld) return tell("Your bot is seated. Press Stop first, or try this in another tab.");
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#hasWorked = true;
    fieldById("stop").disabled = false;
    this.project.isEdited = false;
    showProblem(this.project);
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) showStatus(messageOf(error), "error");
    }
    if (!signal.aborted) this.#finish();
  }

  /** A job that no other may end, since the bot would forfeit its game. @param {Work} work */
  hold(work) {
    return this.do((signal) => {
      this.#setHeld(true);
      byId("stop").focus();
      return work(signal);
    });
  }

  /** @param {Job} job */
  withFiles(job) {
    const { data, project } = this;
    return { ...job, game: data.source, move_time: data.move_time, files: Object.fromEntries(project.texts) };
  }

  /**
   * A failure of the bot is shown here, and other reports go to their handlers, by type.
   * @param {string} doing The status meanwhile.
   * @param {Job} job @param {Handlers} handlers @param {AbortSignal} signal
   */
  async inPython(doing, job, handlers, signal) {
    const { python } = this;
    if (!python.isReady) showStatus("Python is loading, and will start in a moment.", "busy");
    await python.start();
    if (!signal.aborted) showStatus(doing, "busy");
    await python.work(job, (report) => this.#handle(report, handlers, signal), signal);
  }

  /** @param {boolean} isHeld */
  #setHeld(isHeld) {
    this.#isHeld = isHeld;
    for (const each of document.querySelectorAll("[data-job]")) each.toggleAttribute("disabled", isHeld);
  }

  /** @param {Report} report @param {Handlers} handlers @param {AbortSignal} signal */
  #handle(report, handlers, signal) {
    if (report.type !== "failure") return handlers[report.type](report, signal);
    showProblem(this.project, report.problem);
    showStatus("No game could be played. The reason is under your code.", "error");
  }

  #finish() {
    this.#running?.abort();
    this.#setHeld(false);
    if (document.activeElement === byId("stop")) byId("run").focus();
    fieldById("stop").disabled = true;
    byId("status").classList.remove("busy");
  }
}
