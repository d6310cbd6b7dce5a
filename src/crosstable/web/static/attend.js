// What a player's page does in every tournament: it shows their entry, and the table they are seated at.

import { byId, fill, pageData, say } from "./dom.js";
import { Link } from "./link.js";
import { points } from "./players.js";

/** @import { Message } from "./link.js" */

const { tournament, mayReturn } = pageData();
const IN_THE_RUN = ["drawn", "playing", "waiting", "bye"];

/** @param {typeof import("./table.js").Table | typeof import("./truckin/table.js").RoadTable} Table draws their games */
export function attend(Table) {
  const table = new Table((message) => link.send(message));
  const link = new Link((message) => {
    table.receive(message);
    if (message.type === "welcome") link.send({ type: "attend", tournament });
    else if (message.type === "tournament") {
      say(byId("tournament-status"), message.text);
      byId("crosstable-link").hidden = message.run === 0;
      // A game of an earlier round would pass for this one's.
      if (!table.match.startsWith(`${tournament}.${message.run}.${message.round}.`)) table.close();
    } else if (message.type === "entry") showEntry(message);
    else if (message.reason === "not_logged_in") location.reload();
  });
}

// A phone that locks its screen goes offline, and misses a round. Browsers offer this only on HTTPS.
function keepScreenOn() {
  if (!document.hidden && "wakeLock" in navigator) navigator.wakeLock.request().catch(() => {});
}
document.addEventListener("visibilitychange", keepScreenOn);
keepScreenOn();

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
  byId("exit").hidden = !entered;
  byId("keep-open").hidden = !entered || kind === "bot";
  const cost = mayReturn
    ? "this round. If you enter again, you are paired from the next one"
    : "your game in progress and the rest of this run";
  const warning = `Exit the tournament? You forfeit ${cost}.`;
  if (inTheRun) byId("exit").dataset.confirm = warning;
  else delete byId("exit").dataset.confirm;
}
