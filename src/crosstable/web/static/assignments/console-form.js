// An assignment's form: has the chosen game's fields, words the default rubric, and keeps what is not yet saved.

import { byId, fieldById, fill, html, pageData } from "../dom.js";
import { DraftStore } from "../draft-store.js";
import { valuesOf } from "../forms.js";

/** @type {{scope: unknown, rubrics: {words: string[], parts: Record<string, any>}[]}} */
const { scope, rubrics } = pageData();
const form = /** @type {HTMLFormElement} */ (byId("assignment-form"));
const [game, rubric] = [fieldById("game"), fieldById("rubric")];
/** The fields that differ from how the page came, by `keyOf`. @type {DraftStore<Record<string, string | boolean>>} */
const store = new DraftStore(JSON.stringify(["assignment", scope]));

const fields = () => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]:not([type=file])")),
];
const isBox = (/** @type {HTMLInputElement} */ field) => field.type === "checkbox";
const keyOf = (/** @type {HTMLInputElement} */ field) => `${field.name} ${isBox(field) ? field.value : ""}`;
const stateOf = (/** @type {HTMLInputElement} */ field) => (isBox(field) ? field.checked : field.value);
/** @type {Map<HTMLInputElement, string | boolean>} */
const atFirst = new Map();

function showGame() {
  const templates = [...form.querySelectorAll("template")].filter((each) => each.dataset.game === game.value);
  for (const slot of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-slot]")))
    fill(slot, templates.find((each) => each.dataset.fills === slot.dataset.slot)?.content.cloneNode(true));
  for (const field of fields()) if (!atFirst.has(field)) atFirst.set(field, stateOf(field));
}

/** With none chosen, the server takes the first two house bots. */
function references() {
  const boxes = fields().filter((field) => field.name === "settings.references");
  const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
  const names = new Set([...ticked, ...[...(fieldById("files").files ?? [])].map((file) => file.name)]);
  return names.size ? [...names].slice(0, rubrics.length) : boxes.slice(0, 2).map((box) => box.value);
}

function showRubric() {
  const names = references();
  const words = rubrics[names.length - 1]?.words ?? ["Choose a game to see it."];
  const named = words.map((sentence) => sentence.replace(/\{(\d+)\}/, (_, n) => names[n]));
  fill(byId("rubric-words"), ...named.map((sentence) => html("li", {}, sentence)));
  byId("own-rubric").hidden = !names.length;
  byId("default-rubric").hidden = Boolean(rubric.value.trim());
  if (rubric.value.trim()) byId("rubric-field").hidden = false;
}

function defaultAsToml() {
  const names = references();
  const { format, runs, against } = rubrics[names.length - 1].parts;
  const sections = names.map((name, n) => {
    const scale = Object.entries(against[n].marks).map(
      ([share, marks]) => `"${Math.round(100 * Number(share))}%" = ${marks}`,
    );
    return `[[against]]\nbot = ${JSON.stringify(name)}\nmarks = { ${scale.join(", ")} }`;
  });
  const optional = ["# [rank]\n# marks = 10", '# [late]\n# penalty = "20%"'];
  return [`format = ${format}`, `[runs]\nmarks = ${runs.marks}`, ...sections, ...optional].join("\n\n");
}

function changed() {
  showRubric();
  const edited = fields().filter((field) => stateOf(field) !== atFirst.get(field));
  store.save(
    edited.length ? Object.fromEntries(edited.map((field) => [keyOf(field), stateOf(field)])) : null,
  );
}

function restore() {
  const draft = store.load()?.draft ?? {};
  game.value = String(draft[keyOf(game)] ?? game.value);
  showGame();
  for (const field of fields().filter((each) => keyOf(each) in draft))
    Object.assign(field, { [isBox(field) ? "checked" : "value"]: draft[keyOf(field)] });
  byId("draft").hidden = !Object.keys(draft).length;
}

showGame();
const stored = valuesOf(form).settings;
if (!game.disabled) {
  const zone = fieldById("zone");
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  atFirst.set(zone, zone.value);
}
fill(
  byId("zones"),
  ...(Intl.supportedValuesOf?.("timeZone") ?? []).map((value) => html("option", { value })),
);
restore();
showRubric();

game.addEventListener("change", showGame);
for (const type of ["input", "change"]) form.addEventListener(type, changed);
byId("own-rubric").addEventListener("click", () => {
  rubric.value = defaultAsToml();
  changed();
  rubric.focus();
});
byId("discard").addEventListener("click", () => {
  store.save(null);
  location.reload();
});

// Only what has changed is sent, so that a form that has stood open undoes nothing, such as a closing.
form.addEventListener("sending", (event) => {
  const { settings } = /** @type {CustomEvent} */ (event).detail;
  const isSame = (/** @type {string} */ key) => JSON.stringify(settings[key]) === JSON.stringify(stored[key]);
  const hasNewZone = !isSame("time_zone");
  for (const key of Object.keys(settings).filter(isSame))
    if (!(key === "deadline" && hasNewZone && settings.deadline)) delete settings[key];
  if ("denied" in settings) settings.denied = settings.denied.split(/[\s,;]+/).filter(Boolean);
  for (const [key, value] of Object.entries(settings.game_settings ?? {}))
    if (value === null) delete settings.game_settings[key];
});
form.addEventListener("sent", () => store.save(null));
