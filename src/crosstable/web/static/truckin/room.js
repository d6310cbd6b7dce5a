// A Truckin' room outside competitions: joining it, and its creator's orders.

import { confirmed, tell } from "../dialogs.js";
import { button, byId, fieldById, fill, html, pageData, say } from "../dom.js";
import { keepingPlace } from "../focus.js";
import { guestHello, keepName, knownName, NAME_REFUSALS, offerNameForm } from "../guest.js";
import { inLabels } from "../labels.js";
import { Link } from "../link.js";
import { nameAndBadges } from "../players.js";
import { NewGameDialog } from "./new-game.js";
import { RoadTable } from "./table.js";

/** @import { Message } from "../link.js" */

const NAME_CONFLICTS = ["name_conflict", "bad_name", "name_taken"];

const { room, loggedIn } = pageData();
const nameDialog = /** @type {HTMLDialogElement} */ (byId("name-dialog"));
/** @param {Message} message */
const send = (message) => link.send(message);
const table = new RoadTable(send);
const newGame = new NewGameDialog(send);
let link = dial(knownName());
let named = false;
/** From a press of "Drive a truck" until the truck is in the room, or the name form is closed. */
let wantsToDrive = false;
/** What the name form is for, if it has been sent or needs no new hello. @type {"hello" | "truck" | null} */
let naming = null;
/** The name that it drives under, if the visitor's own is taken in this room. @type {string | null} */
let truckName = null;

/** @param {string | null} name */
function dial(name) {
  return new Link(receive, name ? guestHello(name) : {});
}

/** @param {string | null} name */
function redial(name) {
  link.hangUp();
  link = dial(name);
}

/** @param {string} complaint */
function askForName(complaint = "") {
  fill(byId("name-error"), complaint);
  if (!nameDialog.open) nameDialog.showModal();
}

function drive() {
  wantsToDrive = true;
  if (named) send({ type: "add_player", name: truckName });
  else askForName();
}

/** @param {Message} message */
function receive(message) {
  table.receive(message);
  if (newGame.receive(message)) return;
  if (message.type === "welcome") enter(message.name);
  else if (message.type === "lost") wantsToDrive &&= nameDialog.open;
  else if (message.type === "new_game" || message.type === "reuse_game") preview(message);
  else if (message.type === "truckin_room") showTruckinRoom(message);
  else if (message.type === "refused" && !message.match) hearRefusal(message);
  say(byId("pause"), table.view?.paused ? "Resume" : "Pause");
}

/** Unless it was chosen or saved, the stay at Alice's depends on how many trucks start. @param {Message} road */
function preview({ game, view, settings: chosen }) {
  const isFixed = "alice_stay" in chosen || view.game.players.length > 0;
  table.preview(isFixed ? game : { ...game, settings: { ...game.settings, alice_stay: null } }, view);
}

/** @param {string | null} name */
function enter(name) {
  named = Boolean(name);
  send({ type: "seek", game: "truckin", room, resume: true, former_name: knownName() });
  if (name && !loggedIn) keepName(name);
  if (naming !== "hello") return;
  naming = null;
  if (wantsToDrive) drive();
  else nameDialog.close();
}

/** @param {Message} refusal */
function hearRefusal({ reason, message }) {
  if (reason === "no_name") {
    say(byId("room-status"), "This room is not open yet. Press “Drive a truck” to open it.");
    byId("room-status").hidden = byId("drive").hidden = false;
    if (!nameDialog.open) askForName();
  } else if (wantsToDrive && named && naming !== "hello" && NAME_CONFLICTS.includes(reason)) {
    naming = "truck";
    truckName = null;
    askForName(message);
  } else if (NAME_REFUSALS.includes(reason)) {
    naming = null;
    named = false;
    redial(null); // The road goes on behind the form.
    askForName(message);
  } else {
    wantsToDrive = false;
    nameDialog.close();
    tell(inLabels(message, /** @type {HTMLFormElement} */ (byId("road-form"))));
  }
}

/** @param {{name: string, yours: boolean}} player @param {boolean} playing */
async function remove({ name, yours }, playing) {
  const loss = playing ? ` ${yours ? "Your" : "Its"} truck leaves the game, with its cash and cargo.` : "";
  if (await confirmed(`Remove ${name} from the room?${loss}`, "Remove"))
    send({ type: "remove_player", name });
}

/** @param {Message} room */
function showTruckinRoom({ playing, members, in_charge: inCharge, settings, pace_seconds: pace }) {
  /** @type {{name: string, kind: string, present: boolean, yours: boolean}[]} */
  const players = members;
  byId("orders").hidden = byId("house").hidden = !inCharge;
  byId("begin").hidden = playing;
  byId("pause").hidden = !playing;
  const drives = players.some((player) => player.yours);
  byId("drive").hidden = byId("rejoining").hidden = drives;
  byId("how-to-play").hidden = drives && playing; // The cab has it then.
  if (drives) nameDialog.close();
  wantsToDrive &&= !drives;
  fieldById("speed").value = String(pace);
  newGame.settings = settings;
  const rows = players.map((player) =>
    html(
      "li",
      { class: "heading" },
      html("span", { class: "who" }, ...nameAndBadges(player)),
      (inCharge || player.yours) &&
        button("Remove", () => remove(player, playing), {
          class: "slim danger",
          "aria-label": `Remove ${player.name}`,
        }),
    ),
  );
  keepingPlace(byId("members"), () => fill(byId("members"), ...rows));
  const names = players.filter((player) => player.present).map((player) => player.name);
  const next = inCharge
    ? "Drive a truck or add some under Players, then press Begin."
    : "The room's creator will begin the game.";
  say(
    byId("room-status"),
    `${names.length ? `In the room: ${names.join(", ")}.` : "Nobody is in the room yet."} ${next}`,
  );
  byId("room-status").hidden = playing;
}

offerNameForm((name) => {
  if (naming === "truck") {
    truckName = name;
    return drive();
  }
  naming = "hello";
  redial(name);
});
nameDialog.addEventListener("close", () => {
  wantsToDrive = false;
  naming = null;
});
for (const id of ["drive", "rejoin"]) byId(id).addEventListener("click", drive);
byId("begin").addEventListener("click", () => send({ type: "begin_game" }));
byId("pause").addEventListener("click", () => send({ type: "pace", paused: !table.view?.paused }));
byId("speed").addEventListener("change", () =>
  send({ type: "pace", seconds: Number(fieldById("speed").value) }),
);
for (const choice of byId("house").querySelectorAll("button"))
  choice.addEventListener("click", () => send({ type: "add_player", house: choice.value }));
