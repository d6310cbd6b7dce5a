// The page of a game outside tournaments.

import { byId, command, fieldById, fill, html, pageData, say } from "./dom.js";
import { guestHello, keepName, knownName, NAME_REFUSALS, offerNameForm } from "./guest.js";
import { Link } from "./link.js";
import { listed } from "./players.js";
import { Table } from "./table.js";

/** @import { Message } from "./link.js" */
/** @typedef {{name: string, kind: string, present: boolean, ready: boolean}} Member */

const { seek, opponent, meanings, loggedIn, hallUrl, botAddress } = pageData();
/** @type {Link | undefined} */
let link;
const table = new Table((message) => link?.send(message));

/** @param {boolean} shown */
function showNameForm(shown) {
  for (const part of document.querySelectorAll("#name-form, #invited"))
    part.toggleAttribute("hidden", !shown);
  if (!shown) return;
  link?.hangUp();
  for (const id of ["gathering", "guest", "take-seat", "rematch"]) byId(id).hidden = true;
  say(byId("room-status"), "");
  byId("guest-name").focus();
}

/** @param {string | null} name */
function join(name) {
  showNameForm(false);
  seek.former_name = knownName();
  link = new Link(receive, name ? guestHello(name) : {});
}

/** @param {Message} message */
function receive(message) {
  table.receive(message);
  if (message.type === "welcome") {
    if (!message.name) return location.reload();
    if (!loggedIn) keepName(message.name);
    say(byId("own-name"), message.name);
    link?.send({ type: "seek", ...seek, resume: true });
  } else if (message.type === "room") showRoom(message);
  else if (message.type === "refused" && !message.match) {
    const aboutTheName = NAME_REFUSALS.includes(message.reason);
    if (!table.match && byId("gathering").hidden) link?.hangUp();
    showNameForm(aboutTheName);
    fill(byId(aboutTheName ? "name-error" : "room-status"), message.message);
  }
}

/** @param {Message} status */
function showRoom({ room, game, public: isPublic, playing, members, you, seats, settings }) {
  const chosen = { ...(seats !== 2 && { seats }), ...settings };
  const fields = Object.entries(chosen).map(([name, value]) => [`set.${name}`, String(value)]);
  const query = new URLSearchParams([["game", game], ...fields]);
  const path = `/rooms/${encodeURIComponent(room)}?${query}`;
  const empty = seats - members.length;
  // Someone still waiting for strangers has no room to come back to.
  if (!(isPublic && empty)) {
    // With the opponent left out, coming back to this address can never start a game.
    Object.assign(seek, { room, game, opponent: null, settings: chosen });
    history.replaceState(null, "", path);
  }
  const seated = you !== null;
  const between = seated && !playing && !members[you].ready;
  const absent = playing ? [] : members.filter((/** @type {Member} */ each) => !each.present);
  const wantsPlayers = seated && (empty > 0 || absent.length > 0);
  const isAlone = isPublic && empty > 0 && members.length === 1;
  byId("gathering").hidden = !wantsPlayers || (isAlone && seats === 2);
  showMembers(members, empty, settings);
  byId("invitation").hidden = isPublic;
  fieldById("invite-link").value = hallUrl ? hallUrl + path : location.origin + path;
  fill(
    byId("invite-command"),
    ...command(`crosstable connect bot.py --server ${botAddress || location.origin} --room ${room}`),
  );
  byId("rematch").hidden = !between;
  byId("new-opponent").hidden = !seated || playing || !isPublic || empty > 0;
  byId("new-opponent").setAttribute("href", `/play?${query}`);
  byId("house-instead").hidden = !(isAlone && seats === 2);
  byId("house-instead").setAttribute("href", `/play?${query}&opponent=${opponent}`);
  byId("guest").hidden = loggedIn || playing;
  byId("take-seat").hidden = seated || !absent.length;
  const left = sentence(absent, "has left.", "have left.");
  const watching = left ? `You are watching. ${left}` : "This room is full; you are watching.";
  const others = members.filter((/** @type {Member} */ each) => each !== members[you]);
  const waiting = empty ? waitingFor(empty, seats) : left || rematchText(others, between);
  say(byId("room-status"), !seated ? watching : playing ? "" : waiting);
}

/** @param {Member[]} members @param {number} empty @param {Record<string, unknown>} settings */
function showMembers(members, empty, settings) {
  /** @param {Member} member */
  const row = ({ name, kind, present }) => {
    const note = present ? { house: "house bot", bot: "bot" }[kind] : "has left";
    return html("li", {}, html("bdi", {}, name), " ", note && html("span", { class: "badge" }, note));
  };
  const emptyRows = Array.from({ length: empty }, () => html("li", { class: "soft" }, "Empty seat"));
  byId("members").hidden = Boolean(table.match); // The table shows who has a seat.
  fill(byId("members"), ...members.map(row), ...emptyRows);
  const told = Object.entries(settings).map(([name, value]) => `${meanings[name] ?? name}: ${value}`);
  say(byId("room-settings"), told.join(" · "));
}

/** @param {Member[]} members */
const namesOf = (members) => listed(members.map((each) => each.name));

/** Empty if it is about nobody. @param {Member[]} members @param {string} ofOne @param {string} ofSeveral */
const sentence = (members, ofOne, ofSeveral) =>
  members.length ? `${namesOf(members)} ${members.length > 1 ? ofSeveral : ofOne}` : "";

/** @param {number} empty @param {number} seats */
const waitingFor = (empty, seats) =>
  seats === 2 ? "Waiting for an opponent…" : `Waiting for ${empty} more player${empty > 1 ? "s" : ""}…`;

/** @param {Member[]} others @param {boolean} between */
function rematchText(others, between) {
  if (!between) return `Waiting for ${namesOf(others.filter((each) => !each.ready))}…`;
  const eager = others.filter((each) => each.ready && each.kind !== "house");
  return sentence(eager, "wants a rematch.", "want a rematch.");
}

byId("add-house").addEventListener("submit", (event) => {
  event.preventDefault();
  link?.send({ type: "add_player", house: fieldById("house-bot").value });
});
for (const id of ["rematch", "take-seat"])
  byId(id).addEventListener("click", () => link?.send({ type: "seek", ...seek }));
byId("change-name").addEventListener("click", () => showNameForm(true));
byId("invite-link").addEventListener("focus", () => fieldById("invite-link").select());
offerNameForm(join);

// Without a room, this page asks for a new game, which nobody means by going Back to it.
function goHome() {
  link?.hangUp();
  location.replace("/");
}
addEventListener("pageshow", ({ persisted }) => persisted && link && !seek.room && goHome());
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

if (!(loggedIn || knownName())) showNameForm(true);
else if (arrival?.type === "back_forward" && !seek.room) goHome();
else join(knownName());
