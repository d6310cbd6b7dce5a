// The variation editor. The text in the box is the draft: it alone is previewed, played, analysed and published.
// The form and the board send edits, which the server applies to that text.

import { call, messageOf } from "./api.js";
import { Board } from "./board.js";
import { confirmed, tell } from "./dialogs.js";
import { button, byId, fieldById, fill, html, pageData, say } from "./dom.js";
import { DraftStore, openTabWithoutDrafts } from "./draft-store.js";
import { inLabels } from "./labels.js";
import { verdictParts } from "./verdict.js";

/**
 * @typedef {{field: string, value: string | number | boolean | null}} Edit
 * @typedef {{toml: string, name: string, edits: Edit[], opened: string}} Draft
 * @typedef {{toml: string, notes: string[], form: Record<string, any> | null, problem: string | null,
 *   game: import("./board.js").Layout | null, name: string, name_problem: string | null,
 *   replaces: string | null}} Preview
 */

const TYPING_MS = 300;
const RETRY_MS = 2000;
const [QUICK_SECONDS, THOROUGH_SECONDS] = [10, 60];
const NO_MOVES = { last_cell: null, faded: [], regions: [], outcome: null };

const opening = new URLSearchParams(location.search);
/** Each has a draft of its own. */
const source = opening.get("find") ?? opening.get("source");
const [box, nameField] = [fieldById("toml"), fieldById("name")];
const form = /** @type {HTMLFormElement} */ (byId("definition"));
const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))];
/** @type {DraftStore<Draft>} */
const store = new DraftStore(JSON.stringify([pageData().account, source]));

/** The published text that the draft began from. */
let opened = box.defaultValue;
/** Edits that are not yet in the text. @type {Edit[]} */
let edits = [];
/** What those edits that are in it have changed besides, such as a cell that was dropped. @type {string[]} */
let notes = [];
/**
 * The draft as it was before the latest field was first changed. Further changes of that field start from it, so
 * that typing 12 rows does not drop the cells that 1 row lacks.
 * @type {{field: string, toml: string, notes: string[]} | null}
 */
let checkpoint = null;
/** The text's keys, when the server could last read them. @type {Preview["form"]} */
let keys = null;
/** @type {Board | undefined} */
let board;
/** Counts changes, so that an answer about an older draft is ignored. */
let version = 0;
let lastInForm = false;
let timer = 0;

function save() {
  const untouched = box.value === box.defaultValue && nameField.value === nameField.defaultValue;
  const draft = { toml: box.value, name: nameField.value, edits, opened };
  const kept = untouched && !edits.length ? null : draft;
  fieldById("discard").disabled = !kept;
  store.save(kept);
}

function changed(delay = TYPING_MS) {
  version++;
  clearTimeout(timer);
  timer = setTimeout(check, delay);
  save();
}

/** @param {Edit} edit */
const isClick = ({ field }) => field.startsWith("cell");

/** @param {Edit} edit */
function addEdit(edit) {
  // A click means the board as it is drawn, so it goes before any change of size that is waiting.
  if (isClick(edit)) edits.unshift(edit);
  else edits = [...edits.filter(({ field }) => field !== edit.field), edit];
  lastInForm = true;
  byId("analysis").hidden = true;
  changed(isClick(edit) ? 0 : TYPING_MS);
}

/** Brings the text, the form and the preview into line. @returns {Promise<Preview | null>} Null if that failed. */
async function check() {
  clearTimeout(timer);
  const [asked, [edit]] = [++version, edits];
  const from = checkpoint && checkpoint.field === edit?.field ? checkpoint : { toml: box.value, notes };
  const request = { name: nameField.value, toml: from.toml, edit };
  /** @type {Preview | Error} */
  const answer = await call("POST", "/api/drafts/preview", request).catch((error) => error);
  if (asked !== version) return null;
  if (answer instanceof Error) {
    showProblem(answer.message, ["Your draft is kept in this browser."]);
    timer = setTimeout(check, RETRY_MS);
    return null;
  }
  if (edit && answer.form) {
    checkpoint = isClick(edit) ? null : { ...from, field: edit.field };
    notes = [...new Set([...from.notes, ...answer.notes])];
    keys = answer.form;
    edits.shift();
    setText(answer.toml);
    save();
    if (edits.length) return check();
  }
  show(answer);
  return answer;
}

/** @param {string} text */
function setText(text) {
  const { selectionStart, selectionEnd, scrollTop } = box;
  box.value = text;
  if (document.activeElement === box) box.setSelectionRange(selectionStart, selectionEnd);
  box.scrollTop = scrollTop;
}

/** @param {Preview} answer */
function show(answer) {
  keys = answer.form;
  // An edit that is waiting may be the cause, as very long rules are, and must stay open to change.
  fieldById("fields").disabled = !keys && !edits.length;
  showProblem(answer.problem, keys ? notes : ["The form cannot change the TOML until this is mended."]);
  fillForm();
  drawBoard();
  say(byId("name-problem"), (nameField.value && answer.name_problem) || "");
  if (!answer.game) return;
  fill(byId("preview-title"), answer.game.title);
  fill(byId("rules"), answer.game.rules);
}

/** Where the director is working, and in that place's words. @param {string | null} problem @param {string[]} remarks */
function showProblem(problem, remarks) {
  const inForm = lastInForm && !fieldById("fields").disabled;
  const [here, there] = inForm ? ["form-messages", "toml-messages"] : ["toml-messages", "form-messages"];
  const words = problem && (inForm ? inLabels(problem, form) : problem.replaceAll("`", ""));
  fill(byId(there));
  if (byId(here).textContent !== [words, ...remarks].join("")) {
    const lines = remarks.map((remark) => html("p", { class: "small" }, remark));
    fill(byId(here), words && html("p", { id: "problem", class: "error" }, words), ...lines);
    if (document.activeElement === box) byId(here).scrollIntoView({ block: "nearest" });
  }
  if (words) fill(byId("rules"), `The draft cannot be played or published yet. ${words}`);
  fieldById("trials").disabled = fieldById("publish").disabled = Boolean(problem);
}

/** It leaves alone the field that is being typed in. */
function fillForm() {
  const values = { ...keys, ...Object.fromEntries(edits.map(({ field, value }) => [field, value])) };
  for (const field of fields) {
    if (!(field.name in values) || (lastInForm && field === document.activeElement)) continue;
    const value = values[field.name];
    Object.assign(field, field.type === "checkbox" ? { checked: value } : { value: value ?? "" });
  }
}

/** From the keys alone, so that a cell whose blocking spoilt the game can be freed. */
function drawBoard() {
  byId("board").classList.toggle("stale", !keys?.size);
  if (!keys?.size) return;
  const { size, grid, blocked, start_x, start_o, columns, rows, layers } = keys;
  const picks = [...Array(columns * rows * layers).keys()];
  // Replacing a board while a cell is pressed would lose the click.
  if (!board || String(board.game.size) !== String(size) || board.game.grid !== grid) {
    const game = { name: "", title: "Draft", rules: "", size, grid, picks, pick_name: "cell", marks: null };
    board = new Board(game, { choose: toggleCell });
    board.putIn(byId("board"));
  }
  const lists = Object.entries({ "#": blocked, x: start_x, o: start_o });
  const state = picks.map((cell) => lists.find(([, cells]) => cells.includes(cell))?.[0] ?? ".").join("");
  board.show(/** @type {any} */ ({ ...NO_MOVES, state }));
}

/** @param {number} cell */
function toggleCell(cell) {
  if (keys?.size) addEdit({ field: fieldById("click").value, value: cell });
}

/** Registers the text anew for each use, since a restarted server has forgotten it. */
async function playable() {
  if (!(await check())?.game) return null;
  const asked = version;
  const draft = await call("POST", "/api/drafts", { name: nameField.value, toml: box.value });
  return asked === version ? draft : null;
}

async function play() {
  // Opened during the click, or a pop-up blocker would stop it.
  const tab = openTabWithoutDrafts();
  const draft = await playable().catch(complain);
  if (!draft) return tab?.close();
  const query = new URLSearchParams({ game: draft.draft, opponent: fieldById("opponent").value });
  (tab ?? window).location.href = `${location.origin}/play?${query}`;
}

/** @param {number} seconds */
async function analyze(seconds) {
  const [draft, panel] = [await playable(), byId("analysis")];
  if (!draft || (!panel.hidden && panel.querySelector("progress"))) return;
  const heading = html("h2", {}, "Analysis");
  const progress = html("progress", { "aria-label": "Analyzing" });
  fill(panel, heading, progress, html("p", {}, `Solving and playing, for about ${seconds} seconds…`));
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
  const parts = await call("POST", `/api/games/${draft.draft}/analysis`, { seconds }).then(
    (verdict) => verdictParts(verdict, draft.game, draft.view, pageData().proxies),
    (error) => [html("p", { class: "error" }, messageOf(error))],
  );
  if (!progress.isConnected) return;
  const longer = button("Take a minute over it", () => analyze(THOROUGH_SECONDS).catch(complain), {
    class: "slim",
  });
  fill(panel, html("div", { class: "heading" }, heading, seconds < THOROUGH_SECONDS && longer), ...parts);
  panel.scrollIntoView({ block: "nearest" });
}

async function offerSearch() {
  if (!(await check())?.game) return;
  const dialog = /** @type {HTMLDialogElement} */ (byId("inventing"));
  const search = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  fieldById("like").value = box.value;
  search.dataset.next = `/console/inventions/{id}?${new URLSearchParams({ draft: `?${opening}` })}`;
  search.querySelector(".error")?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}

async function publish() {
  const answer = await check();
  if (!answer?.game) return;
  const { name, name_problem, game, toml, replaces } = answer;
  if (name_problem) {
    say(byId("name-problem"), name_problem);
    return nameField.focus();
  }
  // Only the text that this draft began from may be overwritten unasked.
  const isKnown =
    name === nameField.defaultValue && replaces?.replaceAll("\r\n", "\n").trim() === opened.trim();
  const cause =
    name === nameField.defaultValue
      ? `${name} has been changed since you opened it`
      : `There is already a variation called ${name}`;
  if (replaces !== null && !isKnown && !(await confirmed(`${cause}. Replace it?`, "Replace it"))) return;
  /** @type {{name: string, title: string}[]} */
  const games = await call("GET", "/api/games");
  const title = game.title.toLowerCase();
  const twin = games.some((each) => each.name !== name && each.title.toLowerCase() === title);
  const question = `Another game has the title ${game.title}, so players could not tell them apart. Publish anyway?`;
  if (twin && !(await confirmed(question, "Publish anyway"))) return;
  await call("PUT", `/api/games/${name}`, { toml });
  version++;
  if (box.value === toml && !edits.length) store.save(null);
  location.assign("/console/variations");
}

async function discard() {
  if (!(await confirmed("Discard this draft? What you have typed is lost.", "Discard the draft"))) return;
  box.value = opened = box.defaultValue;
  nameField.value = nameField.defaultValue;
  byId("restored").hidden = true;
  edits = [];
  textChanged();
}

function textChanged() {
  [checkpoint, notes, lastInForm] = [null, [], false];
  byId("analysis").hidden = true;
  changed();
}

function restore() {
  const saved = store.load();
  if (!saved) return;
  const { draft, time } = saved;
  [box.value, nameField.value, edits, opened] = [draft.toml, draft.name, draft.edits, draft.opened];
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const outdated = draft.opened !== box.defaultValue ? " The variation has been changed since then." : "";
  say(byId("restored"), `Your unpublished draft of ${when} was restored.${outdated}`);
  byId("restored").hidden = fieldById("discard").disabled = false;
  fillForm();
}

/** @param {unknown} error */
const complain = (error) => void tell(messageOf(error));

form.addEventListener("input", ({ target }) => {
  const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
  const typed = type === "number" && value ? Number(value) : value;
  addEdit({ field: name, value: type === "checkbox" ? checked : typed });
});
form.addEventListener("focusout", fillForm);
form.addEventListener("submit", (event) => event.preventDefault());
box.addEventListener("input", textChanged);
nameField.addEventListener("input", () => changed());
byId("play").addEventListener("click", play);
byId("analyze").addEventListener("click", () => analyze(QUICK_SECONDS).catch(complain));
byId("fairer").addEventListener("click", offerSearch);
byId("discard").addEventListener("click", discard);
byId("publishing").addEventListener("submit", (event) => {
  event.preventDefault();
  publish().catch(complain);
});
restore();
check();
