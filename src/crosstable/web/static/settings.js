// A tournament's form: keeps its preset and its games in step, and has only the fields that apply to them.

import { pageData } from "./dom.js";

/** @type {{presets: Record<string, Record<string, any>>, games: Record<string, {swiss: boolean, heats: Record<string, any> | null}>}} */
const { presets, games } = pageData();
const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("form [name]"))];
const named = (/** @type {string} */ name) => fields.filter((field) => field.name === `settings.${name}`);
const chosen = (/** @type {string} */ name) =>
  named(name).filter((field) => field.checked || field.type === "hidden");
const inHeats = () => !["t4", "club"].includes(chosen("preset")[0].value);
/** A missing game suits the format that it is in. @param {HTMLInputElement} box */
const suits = (box) => !(box.value in games) || games[box.value][inHeats() ? "heats" : "swiss"];
const heats = () => (inHeats() ? games[chosen("variations")[0]?.value]?.heats : null);
const presetInUse = () => heats()?.preset ?? chosen("preset")[0].value;
const sections = [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-format], [data-game]")),
].map((section) => ({ section, gap: new Comment() }));
let preset = presetInUse();

/** A hidden field would still be checked and sent, so it is taken out of the page. */
function showWhatApplies() {
  const listed = chosen("variations").map((box) => box.value);
  for (const { section, gap } of sections) {
    const { format, game = "" } = section.dataset;
    if (format ? inHeats() === (format === "heats") : listed.includes(game)) gap.replaceWith(section);
    else section.replaceWith(gap);
  }
  if (heats()) Object.assign(named("heat_size")[0], heats()?.limits);
  preset = presetInUse();
}

/** Sets every rule on which the last preset and the new one differ. */
function followThePreset() {
  const [before, now] = [presets[preset], presets[presetInUse()]];
  for (const [rule, value] of Object.entries(now)) {
    const differs = value !== before[rule] || (rule === "opening_moves" && now !== before);
    for (const field of differs ? named(rule) : []) field.value = value;
  }
  if (heats()) named("heat_size")[0].value = heats()?.size;
  showWhatApplies();
}

/** Unticks the games that the format cannot have, and ticks one if none is left. */
function keepSuitableGames(favourite = chosen("variations").find(suits) ?? named("variations").find(suits)) {
  for (const box of named("variations"))
    box.checked = box === favourite || (box.checked && !inHeats() && Boolean(suits(box)));
}

for (const choice of named("preset")) {
  choice.addEventListener("change", () => {
    keepSuitableGames();
    followThePreset();
  });
}

for (const box of named("variations")) {
  box.addEventListener("change", () => {
    if (box.checked) {
      const needed = suits(box) ? null : inHeats() ? "club" : "heats";
      for (const choice of named("preset")) choice.checked ||= choice.value === needed;
      keepSuitableGames(box);
    }
    followThePreset();
  });
}

// Games that have a setting of the same name share its value.
for (const field of fields.filter(({ name }) => name.startsWith("settings.game_settings."))) {
  field.addEventListener("change", () => {
    for (const twin of fields.filter((each) => each.name === field.name && each.isConnected))
      Object.assign(twin, { value: field.value, checked: field.checked });
  });
}

showWhatApplies();
addEventListener("pageshow", showWhatApplies); // The browser may have put earlier choices back.
