// Play: seats the bot in a room or a tournament, for as long as this tab is open. relay.js talks to the bot.

import { call, messageOf } from "../api.js";
import { hideBanner } from "../banner.js";
import { byId, fieldById, fill, html, say } from "../dom.js";
import { guestHello, keepName, knownName } from "../guest.js";
import { Link } from "../link.js";
import { bringIntoView, showStatus } from "./jobs.js";
import { showProblem } from "./problem.js";
import { remember, remembered } from "./query.js";
import { Relay } from "./relay.js";
import { takeTable } from "./table.js";

/** @import { Message } from "../link.js" */
/** @import { Jobs } from "./jobs.js" */
/** @import { Viewer } from "./viewer.js" */
/** @typedef {{tournament: string, room: string, name: string}} Venue A guest has a `name`. */

const SEATED = "Bot seated · ";
const OVER = ["finished", "cancelled"];
const MOST_PRINTED = 4000;
const WAS_ASLEEP =
  "While this tab was hidden it lost touch with the hall, and your bot may have missed a game. Keep it in a window of its own, in sight.";

/** The bot's session in a room or a tournament, until the job's signal ends it. */
class Session {
  /** @type {Link | undefined} */
  #link;
  #relay = new Relay((message) => this.#link?.send(message));
  #table = takeTable((message) => this.#link?.send(message));
  #isEntered = false;
  #printed = "";

  /** @param {Jobs} jobs @param {Venue} venue @param {AbortSignal} signal */
  constructor(jobs, venue, signal) {
    this.jobs = jobs;
    this.venue = venue;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#leave());
    byId("play-again").onclick = () => this.#seek(false);
  }

  /** Python is started again if it breaks down, so that one bad game does not cost the rest. @param {() => void} clearViewer */
  async run(clearViewer) {
    const { jobs, signal } = this;
    const job = jobs.withFiles({ job: "play", file: jobs.project.bot });
    let hasLoaded = false;
    const reply = (/** @type {import("./python.js").Report} */ report) => {
      if (!this.#link) {
        clearViewer();
        this.#arrive();
      }
      hasLoaded = true;
      this.#printed = (this.#printed + String(report.printed ?? "")).slice(-MOST_PRINTED);
      if (report.problem) showProblem(jobs.project, report.problem);
      if (typeof report.move !== "string") this.#showPrints();
      return this.#relay.exchange(report, signal);
    };
    for (;;) {
      try {
        return await jobs.inPython("Your bot is loading.", job, { reply }, signal);
      } catch (error) {
        if (!hasLoaded || signal.aborted) throw error;
        showProblem(jobs.project, { explanation: messageOf(error), detail: "", traceback: "" });
        hasLoaded = false;
        this.#relay.startAgain();
      }
    }
  }

  #arrive() {
    const { signal, venue } = this;
    const hello = venue.name ? guestHello(venue.name) : { as_bot: true };
    this.#link = new Link((message) => this.#receive(message), { ...hello, kind: "bot" });
    this.#table.open("");
    byId("seated").hidden = false;
    bringIntoView(byId("seated"));
    document.title = SEATED + document.title;
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    addEventListener("pagehide", () => this.jobs.stop(""), { signal });
    // A browser does not put a tab to sleep while it holds a lock. Only HTTPS has them.
    const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
    navigator.locks?.request("seated", { mode: "shared" }, () => ended);
  }

  #leave() {
    if (!this.#link) return;
    this.#link.hangUp();
    this.#table.release();
    hideBanner();
    byId("seated").hidden = byId("play-again").hidden = true;
    document.title = document.title.replace(SEATED, "");
    const { title, rules } = this.jobs.data.game;
    fill(byId("game-title"), title);
    fill(byId("rules"), rules);
    fill(byId("asleep"));
  }

  /** @param {Message} message */
  #receive(message) {
    const [{ type }, { tournament }] = [message, this.venue];
    this.#relay.receive(message);
    if (type !== "your_turn") this.#draw(message);
    if (message.dismissal) this.#giveUp(message.dismissal);
    else if (type === "refused" && !message.match) this.#giveUp(message.message);
    else if (type === "truckin_room")
      this.#giveUp(`Room ${message.room} plays Truckin', which takes a trucker.`);
    else if (type === "lost") {
      showStatus("The hall cannot be reached. Your bot plays on as soon as it can.", "error");
      if (document.hidden) say(byId("asleep"), WAS_ASLEEP);
    } else if (type === "welcome") {
      if (!message.name)
        return this.#giveUp("You have been logged out. Log in again, and then press Play live.");
      if (this.venue.name) keepName(this.venue.name);
      if (tournament) this.#link?.send({ type: this.#isEntered ? "attend" : "enter", tournament });
      else this.#seek(Boolean(this.#table.match));
    } else if (type === "room") this.#hearOfRoom(message);
    else if (type === "tournament") {
      this.#showPlace(
        `${message.name}: ${message.text}`,
        `/tournaments/${tournament}/wall`,
        "Watch the tournament",
      );
    } else if (type === "entry") this.#hearOfEntry(message);
  }

  /** @param {Message} message */
  #draw(message) {
    this.#table.receive(message);
    byId("table").hidden = false;
    if (message.events?.length) this.#showPrints();
  }

  #showPrints() {
    this.#table.showPrinted(this.#printed);
    this.#printed = "";
  }

  /** @param {boolean} resume */
  #seek(resume) {
    this.#link?.send({ type: "seek", game: this.jobs.data.key, room: this.venue.room || null, resume });
  }

  /** @param {Message} status */
  #hearOfRoom({ room, game, public: isPublic, playing, members, you, seats }) {
    if (you === null) return this.#giveUp(`Room ${room} is full.`);
    // Someone still waiting for strangers has no room to come back to.
    if (!isPublic || members.length === seats) this.venue.room = room;
    remember({ room: this.venue.room, tournament: "" });
    const page = `/rooms/${encodeURIComponent(room)}?game=${encodeURIComponent(game)}`;
    this.#showPlace(isPublic ? "" : `Others can join room ${room}.`, !isPublic && page, "Open the room");
    const isBetween = !playing && !members[you].ready;
    if (!isBetween && document.activeElement === byId("play-again")) byId("stop").focus();
    byId("play-again").hidden = !isBetween;
    if (isBetween) showStatus("The game is over. Play again, or press Stop to leave.");
    else showStatus(playing ? "Your bot is playing." : "Your bot is waiting for the others.", "busy");
  }

  /** @param {Message} entry */
  #hearOfEntry({ state, text }) {
    if (state === "not_entered") return this.#giveUp(text);
    this.#isEntered = true;
    remember({ tournament: this.venue.tournament, room: "" });
    showStatus(text, "busy");
  }

  /** @param {string} text @param {string | false} href @param {string} label */
  #showPlace(text, href, label) {
    fill(byId("place"), text, " ", href && html("a", { href, target: "_blank" }, label));
  }

  /** @param {string} why */
  #giveUp(why) {
    this.jobs.stop(`Your bot is not seated. ${why}`, "error");
  }
}

/** Fills the menu. Returns the student's own tournament, if one is still to be played. @param {Jobs} jobs */
async function listTournaments({ data: { key, entered } }) {
  /** @type {{tournament: string, name: string, status: string}[]} */
  const all = await call("GET", `/api/tournaments?game=${encodeURIComponent(key)}`).catch(() => []);
  const options = all.map(({ tournament, name, status }) =>
    html("option", { value: `tournament:${tournament}` }, `${name} (${status})`),
  );
  fill(byId("tournaments"), ...options);
  return all.find(({ tournament, status }) => entered.includes(tournament) && !OVER.includes(status))
    ?.tournament;
}

/** What a room's page offers to pass on is a link. @param {string} typed */
function roomCode(typed) {
  const inLink = typed.match(/\/rooms\/([^/?#]+)/)?.[1];
  return new URLSearchParams(`code=${inLink ?? ""}`).get("code") || typed.trim();
}

/** @param {Jobs} jobs @param {Viewer} viewer */
export function offerPlay(jobs, viewer) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("playing"));
  const [menu, code] = [fieldById("venue"), fieldById("room-code")];
  const name = /** @type {HTMLInputElement | null} */ (document.getElementById("guest-name"));
  let isFirstTime = true;

  menu.onchange = () => {
    code.disabled = /** @type {HTMLElement} */ (code.parentElement).hidden = menu.value !== "room";
  };
  byId("play-live").onclick = async () => {
    const [before, room] = [menu.value, remembered("room")];
    const own = await listTournaments(jobs);
    const tournament = remembered("tournament") || (!room && isFirstTime && own);
    isFirstTime = false;
    const chosen = tournament ? `tournament:${tournament}` : room ? "room" : before;
    menu.value = name && tournament ? "next" : chosen;
    menu.value ||= "next";
    code.value = room || code.value;
    if (name) name.value ||= knownName() ?? "";
    menu.dispatchEvent(new Event("change"));
    if (!dialog.open) dialog.showModal();
  };
  dialog.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const [kind, tournament = ""] = menu.value.split(":");
    const venue = {
      tournament,
      room: kind === "room" ? roomCode(code.value) : "",
      name: name?.value.trim() ?? "",
    };
    byId("unseated").hidden = true;
    jobs.hold((signal) => new Session(jobs, venue, signal).run(() => viewer.showNoGame()));
    bringIntoView(byId("status"));
  };
  byId("stop").addEventListener("click", () => remember({ tournament: "", room: "" }));
  byId("unseated").hidden = !remembered("tournament") && !remembered("room");
}
