// The variation editor. The server checks every draft, and turns the form into TOML and back.

import { call, messageOf } from "./api.js";
import { Board } from "./board.js";
import { confirmed, tell } from "./dialogs.js";
import { byId, fieldById, fill, html } from "./dom.js";
import { verdictParts } from "./verdict.js";

const TYPING_MS = 300;
const SIZE = ["columns", "rows", "layers"];
const fields = [
  .../** @type {NodeListOf<HTMLInputElement>} */ (byId("definition").querySelectorAll("[name]")),
];
const openedAs = fieldById("name").value;

/** The last draft that the server accepted. @type {Record<string, any>} */
let draft = { definition: {} };
let latest = 0;
let timer = 0;

/** Keys that the form does not show, such as blocked cells, stay as they were while the size does. */
function formDefinition() {
  const values = Object.fromEntries(
    fields.map(({ name, type, value, checked }) => [
      name,
      type === "checkbox" ? checked : type === "number" && value ? Number(value) : value,
    ]),
  );
  const { columns, rows, layers, ...keys } = values;
  const size = Number(layers) > 1 ? [columns, rows, layers] : [columns, rows];
  const kept = String(size) === String(draft.definition.size) ? draft.definition : {};
  return { ...kept, ...keys, size };
}

/** @param {Record<string, any>} definition */
function fillForm(definition) {
  for (const field of fields) {
    const value = SIZE.includes(field.name)
      ? definition.size[SIZE.indexOf(field.name)]
      : definition[field.name];
    Object.assign(field, field.type === "checkbox" ? { checked: value } : { value: value ?? "" });
  }
}

/** @param {{toml: string} | {definition: object}} source */
async function check(source) {
  const attempt = ++latest;
  fieldById("actions").disabled = true;
  const answer = await call("POST", "/api/drafts", { name: fieldById("name").value, ...source }).catch(
    (error) => error,
  );
  if (attempt !== latest) return;
  const failed = answer instanceof Error;
  fill(byId("problem"), failed && answer.message);
  byId("preview").classList.toggle("stale", failed);
  byId("analysis").hidden = true;
  if (failed) return;
  draft = answer;
  if ("toml" in source) fillForm(draft.definition);
  else fieldById("toml").value = draft.toml;
  showDraft();
}

function showDraft() {
  const board = new Board(draft.game, { choose: toggleBlock });
  board.show(draft.view);
  board.putIn(byId("board"));
  fill(byId("preview-title"), draft.game.title);
  fill(byId("rules"), draft.game.rules);
  fieldById("draft").value = draft.draft;
  fieldById("actions").disabled = false;
}

/** @param {number} cell */
function toggleBlock(cell) {
  const blocked = new Set(draft.definition.blocked);
  if (!blocked.delete(cell)) blocked.add(cell);
  check({ definition: { ...draft.definition, blocked: [...blocked].sort((a, b) => a - b) } });
}

/** @param {() => {toml: string} | {definition: object}} source */
function checkSoon(source) {
  latest++;
  fieldById("actions").disabled = true;
  clearTimeout(timer);
  timer = setTimeout(() => check(source()), TYPING_MS);
}

async function analyze() {
  const [attempt, panel, { game, view }] = [latest, byId("analysis"), draft];
  fill(
    panel,
    html("h2", {}, "Analysis"),
    html("progress", { "aria-label": "Analyzing" }),
    html("p", {}, "Solving and playing, for up to 5 seconds…"),
  );
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
  const parts = await call("POST", `/api/games/${draft.draft}/analysis`, { seconds: 5 }).then(
    (verdict) => verdictParts(verdict, game, view),
    (error) => [html("p", { class: "error" }, messageOf(error))],
  );
  if (attempt !== latest) return;
  fill(panel, html("h2", {}, "Analysis"), ...parts);
  panel.scrollIntoView({ block: "nearest" });
}

async function publish() {
  try {
    const name = fieldById("name")
      .value.trim()
      .toLowerCase()
      .replace(/[\s_]+/g, "-");
    /** @type {{name: string, shipped: boolean}[]} */
    const games = await call("GET", "/api/games");
    const replaces = name !== openedAs && games.some((game) => game.name === name && !game.shipped);
    if (
      replaces &&
      !(await confirmed(`There is already a variation called ${name}. Replace it?`, "Replace it"))
    )
      return;
    await call("PUT", `/api/games/${encodeURIComponent(name.replaceAll("/", " "))}`, { toml: draft.toml });
    location.assign("/console/variations");
  } catch (error) {
    await tell(messageOf(error));
  }
}

byId("definition").addEventListener("input", () => checkSoon(() => ({ definition: formDefinition() })));
byId("toml").addEventListener("input", () => checkSoon(() => ({ toml: fieldById("toml").value })));
byId("analyze").addEventListener("click", analyze);
byId("definition").addEventListener("submit", (event) => event.preventDefault());
byId("publish").addEventListener("submit", (event) => {
  event.preventDefault();
  publish();
});
check({ toml: fieldById("toml").value });
