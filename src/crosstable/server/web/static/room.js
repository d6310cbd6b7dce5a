// The page of a game outside tournaments.

import { byId, command, fieldById, fill, pageData, say } from "./dom.js";
import { guestHello, keepName, knownName, NAME_REFUSALS, offerNameForm } from "./guest.js";
import { Link } from "./link.js";
import { Table } from "./table.js";

/** @import { Message } from "./link.js" */

const { seek, loggedIn, hallUrl, botAddress } = pageData();
/** @type {Link | undefined} */
let link;
const table = new Table((message) => link?.send(message));

/** @param {string | null} name */
function join(name) {
  byId("name-form").hidden = true;
  link = new Link(receive, name ? guestHello(name) : {});
}

/** @param {Message} message */
function receive(message) {
  table.receive(message);
  if (message.type === "welcome") {
    if (!message.name) return location.reload();
    if (!loggedIn) keepName(message.name);
    link?.send({ type: "seek", ...seek, resume: true });
  } else if (message.type === "room") showRoom(message);
  else if (message.type === "refused" && !message.match) {
    link?.hangUp();
    const aboutTheName = NAME_REFUSALS.includes(message.reason);
    fill(byId(aboutTheName ? "name-error" : "room-status"), message.message);
    byId("name-form").hidden = !aboutTheName;
  }
}

/** @param {Message} room */
function showRoom({ room, game, public: isPublic, playing, members, you }) {
  const other = members[1 - you];
  const path = `/rooms/${encodeURIComponent(room)}?game=${encodeURIComponent(game)}`;
  // Someone still waiting for a stranger has no room to come back to.
  if (!isPublic || other) {
    Object.assign(seek, { room, game });
    history.replaceState(
      null,
      "",
      seek.opponent ? `${path}&opponent=${encodeURIComponent(seek.opponent)}` : path,
    );
  }
  const seated = you !== null;
  const between = seated && !playing && !members[you].ready;
  byId("invitation").hidden = isPublic || !seated || playing || Boolean(other?.present);
  fieldById("invite-link").value = hallUrl ? hallUrl + path : location.origin + path;
  fill(
    byId("invite-command"),
    ...command(`crosstable connect bot.py --server ${botAddress || location.origin} --room ${room}`),
  );
  byId("rematch").hidden = !between;
  byId("new-opponent").hidden = !seated || playing || !isPublic || !other;
  byId("new-opponent").setAttribute("href", `/play?game=${encodeURIComponent(game)}`);
  byId("house-instead").hidden = !isPublic || Boolean(other);
  byId("house-instead").setAttribute("href", `/play?game=${encodeURIComponent(game)}&opponent=mcts-easy`);
  const wait = playing ? "" : waitingText(other, between);
  say(byId("room-status"), seated ? wait : "This room is full; you are watching.");
}

/** @param {{name: string, kind: string, present: boolean, ready: boolean} | undefined} other @param {boolean} between */
function waitingText(other, between) {
  if (!other) return "Waiting for an opponent…";
  if (!other.present) return `${other.name} has left.`;
  if (!between) return `Waiting for ${other.name}…`;
  return other.ready && other.kind !== "house" ? `${other.name} wants a rematch.` : "";
}

byId("rematch").addEventListener("click", () => link?.send({ type: "seek", ...seek }));
byId("invite-link").addEventListener("focus", () => fieldById("invite-link").select());
offerNameForm(join);

if (loggedIn || knownName()) join(loggedIn ? null : knownName());
else {
  byId("name-form").hidden = false;
  byId("guest-name").focus();
}
