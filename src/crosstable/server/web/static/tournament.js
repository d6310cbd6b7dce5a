// A player's page in a tournament.

import { byId, fill, pageData, say } from "./dom.js";
import { Link } from "./link.js";
import { points } from "./players.js";
import { Table } from "./table.js";
import { RoadTable } from "./truckin/table.js";

/** @import { Message } from "./link.js" */

const { tournament, inHeats, mayReturn } = pageData();
const table = new (inHeats ? RoadTable : Table)((message) => link.send(message));
const IN_THE_RUN = ["drawn", "playing", "waiting", "bye"];

const link = new Link((message) => {
  table.receive(message);
  if (message.type === "welcome") link.send({ type: "attend", tournament });
  else if (message.type === "tournament") {
    say(byId("tournament-status"), message.text);
    byId("crosstable-link").hidden = message.run === 0;
    if (message.status === "drawn") byId("table").hidden = true;
  } else if (message.type === "entry") showEntry(message);
  else if (message.reason === "not_logged_in") location.reload();
});

/** @param {Message} entry */
function showEntry({ state, text, kind, points: score, rank }) {
  const entered = state !== "not_entered";
  const inTheRun = IN_THE_RUN.includes(state);
  say(byId("entry-text"), text);
  say(
    byId("score"),
    score === null ? "" : `Points: ${points(score)}${rank === null ? "" : ` · Rank: ${rank}`}`,
  );
  byId("enter-person").hidden = inTheRun || kind === "person";
  byId("enter-bot").hidden = inTheRun || kind === "bot";
  byId("enter-person").classList.toggle("primary", !entered);
  fill(byId("enter-person"), entered ? "Play it myself" : "Enter and play myself");
  fill(byId("enter-bot"), entered ? "Let my bot play" : "Enter my bot");
  byId("bot-help").hidden = kind !== "bot" || state === "playing";
  byId("exit").hidden = byId("keep-open").hidden = !entered;
  const cost = mayReturn
    ? "this round. If you enter again, you are paired from the next one"
    : "your game in progress and the rest of this run";
  const warning = `Exit the tournament? You forfeit ${cost}.`;
  if (inTheRun) byId("exit").dataset.confirm = warning;
  else delete byId("exit").dataset.confirm;
}
