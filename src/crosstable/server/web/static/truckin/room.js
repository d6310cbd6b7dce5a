// A Truckin' room outside competitions: joining it, and its creator's orders.

import { tell } from "../dialogs.js";
import { button, byId, fieldById, fill, html, pageData, say } from "../dom.js";
import { keepingPlace } from "../focus.js";
import { valuesOf } from "../forms.js";
import { guestHello, keepName, knownName, NAME_REFUSALS, offerNameForm } from "../guest.js";
import { Link } from "../link.js";
import { nameAndBadges } from "../players.js";
import { RoadTable } from "./table.js";

/** @import { Message } from "../link.js" */

const { room, loggedIn } = pageData();
const nameDialog = /** @type {HTMLDialogElement} */ (byId("name-dialog"));
const roadForm = /** @type {HTMLFormElement} */ (byId("road-form"));
/** @param {Message} message */
const send = (message) => link.send(message);
const table = new RoadTable(send);
let link = dial(loggedIn ? null : knownName());
let named = false;
let wantsToDrive = false;

/** @param {string | null} name */
function dial(name) {
  return new Link(receive, name ? guestHello(name) : {});
}

/** @param {Message} message */
function receive(message) {
  table.receive(message);
  if (message.type === "welcome") {
    named = Boolean(message.name);
    if (named && !loggedIn) keepName(message.name);
    nameDialog.close();
    send({ type: "seek", game: "truckin", room });
    if (wantsToDrive) send({ type: "add_player" });
    wantsToDrive = false;
  } else if (message.type === "new_game" || message.type === "reuse_game")
    table.preview(message.game, message.view);
  else if (message.type === "truckin_room") showTruckinRoom(message);
  else if (NAME_REFUSALS.includes(message.reason)) {
    link.hangUp();
    fill(byId("name-error"), message.reason !== "no_name" && message.message);
    nameDialog.showModal();
  } else if (message.type === "refused" && !message.match) tell(message.message);
  say(byId("pause"), table.view?.paused ? "Resume" : "Pause");
}

/** @param {Message} room */
function showTruckinRoom({ playing, members, in_charge: inCharge, settings, pace_seconds: pace }) {
  /** @type {{name: string, kind: string, present: boolean, yours: boolean}[]} */
  const players = members;
  byId("orders").hidden = byId("house").hidden = !inCharge;
  byId("begin").hidden = playing;
  byId("pause").hidden = !playing;
  byId("drive").hidden = players.some((player) => player.yours);
  fieldById("speed").value = String(pace);
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (roadForm.querySelectorAll("[name]"))) {
    const value = settings[field.name];
    if (field instanceof HTMLSelectElement)
      for (const option of field.options) option.defaultSelected = option.value === value;
    else
      Object.assign(
        field,
        field.type === "checkbox" ? { defaultChecked: value } : { defaultValue: value ?? "" },
      );
  }
  const rows = players.map((player) =>
    html(
      "li",
      { class: "heading" },
      html("span", { class: "who" }, ...nameAndBadges(player)),
      (inCharge || player.yours) &&
        button("Remove", () => send({ type: "remove_player", name: player.name }), {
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

async function askForNewGame() {
  const file = fieldById("world-file").files?.[0];
  try {
    send({
      type: "new_game",
      ...(file ? { world: JSON.parse(await file.text()) } : { settings: valuesOf(roadForm) }),
    });
  } catch {
    await tell(`${file?.name} is not a saved world: it is not valid JSON.`);
  }
}

offerNameForm((name) => {
  link.hangUp();
  link = dial(name);
});
byId("drive").addEventListener("click", () => {
  wantsToDrive = !named;
  if (named) send({ type: "add_player" });
  else nameDialog.showModal();
});
byId("begin").addEventListener("click", () => send({ type: "begin_game" }));
byId("reuse").addEventListener("click", () => send({ type: "reuse_game" }));
byId("pause").addEventListener("click", () => send({ type: "pace", paused: !table.view?.paused }));
byId("speed").addEventListener("change", () =>
  send({ type: "pace", seconds: Number(fieldById("speed").value) }),
);
for (const choice of byId("house").querySelectorAll("button"))
  choice.addEventListener("click", () => send({ type: "add_player", house: choice.value }));
roadForm.addEventListener("submit", (event) => {
  event.preventDefault();
  roadForm.closest("dialog")?.close();
  askForNewGame();
});
