// Hand in: sends the files to an assignment of this game, and waits for the hall's check of them.

import { call, messageOf } from "../api.js";
import { inBase64 } from "../assignments/files.js";
import { submitOnce } from "../clicks.js";
import { byId, fieldById, fill, html, say } from "../dom.js";
import { listed } from "../players.js";

/** @import { Jobs } from "./jobs.js" */

const POLL_MS = 1000;

/** @param {Record<string, any>} version */
function showVersion({ number, status, active, check, explanation, held_up: heldUp }, note = "") {
  const fate = {
    checking: heldUp ? `is stored, but cannot be checked yet. ${heldUp}` : "is stored, and is being checked…",
    accepted: `was accepted${active ? ", and now plays for you" : ""}.`,
    failed: `failed its check, and does not play. ${explanation ?? ""}`,
  }[String(status)];
  say(byId("receipt"), `${note}Version ${number} ${fate}`);
  byId("receipt").className = status === "failed" ? "error" : "";
  byId("hand-in-check").hidden = !check;
  fill(byId("hand-in-check"), check?.trimEnd());
}

/** @param {Jobs} jobs */
export function offerHandIn({ data, project }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("handing-in"));
  const form = dialog.querySelector("form");
  if (!form) {
    byId("hand-in").onclick = () => dialog.showModal();
    return;
  }
  const menu = fieldById("assignment");
  let timer = 0;

  function startAfresh() {
    clearTimeout(timer);
    timer = 0;
    for (const id of ["receipt", "hand-in-error"]) fill(byId(id));
    byId("hand-in-check").hidden = true;
    byId("hand-in-fields").hidden = byId("send").hidden = byId("to-assignment").hidden = !menu.value;
    byId("to-assignment").setAttribute("href", `/assignments/${menu.value}`);
    byId("to-assignment").classList.remove("primary");
    byId("send").classList.add("primary");
  }

  /** @param {unknown} error */
  const refuse = (error) => fill(byId("hand-in-error"), messageOf(error));

  /** Until the dialog closes, or another is sent. @param {string} path @param {Record<string, any>} version @param {string} note */
  function follow(path, version, note) {
    showVersion(version, note);
    if (version.status !== "checking" || !dialog.open) return;
    const own = setTimeout(async () => {
      const latest = await call("GET", `${path}/${version.id}`).catch(() => version);
      if (timer === own) follow(path, latest, note);
    }, POLL_MS);
    timer = own;
  }

  async function send() {
    startAfresh();
    const path = `/api/assignments/${menu.value}/versions`;
    const files = [...project.texts].map(async ([name, text]) => [name, await inBase64(new Blob([text]))]);
    const body = { entry: project.bot, files: Object.fromEntries(await Promise.all(files)) };
    const version = await call("POST", path, body);
    byId("send").classList.remove("primary");
    byId("to-assignment").classList.add("primary");
    follow(path, version, version.new ? "" : "You have handed these files in before. ");
  }

  byId("hand-in").onclick = async () => {
    const others = [...project.texts.keys()].filter((name) => name !== project.bot);
    const beside = others.length ? ` It is sent with ${listed(others)}.` : "";
    fill(byId("hand-in-files"), `Your bot is ${project.bot}.${beside}`);
    const chosen = menu.value || data.assignment;
    let trouble = "";
    /** @type {{id: string, name: string, game: string, status: string}[]} */
    const all = await call("GET", "/api/assignments").catch((error) => {
      trouble = `${messageOf(error)} Your files are safe in this browser.`;
      return [];
    });
    const open = all.filter(
      ({ id, game, status }) => game === data.key && (status === "open" || id === chosen),
    );
    fill(menu, ...open.map(({ id, name }) => html("option", { value: id, selected: id === chosen }, name)));
    startAfresh();
    if (!open.length) fill(byId("hand-in-error"), trouble || "No assignment of this game is open to you.");
    byId("other-assignments").hidden = Boolean(open.length || trouble);
    if (!dialog.open) dialog.showModal();
  };
  menu.onchange = startAfresh;
  form.onsubmit = (event) => submitOnce(event, () => send().catch(refuse));
}
