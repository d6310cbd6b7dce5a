// The front page's form, whose choices depend on the game.

import { byId, fieldById } from "./dom.js";

const games = fieldById("game");
const choices = byId("choices");
let shown = games.querySelector("option")?.value;

function update() {
  const before = choices.querySelector("select[name=opponent]");
  if (games.value !== shown) {
    shown = games.value;
    choices.replaceChildren(
      /** @type {HTMLTemplateElement} */ (byId(`choices-${shown}`)).content.cloneNode(true),
    );
  }
  const opponents = choices.querySelector("select[name=opponent]");
  if (!(opponents instanceof HTMLSelectElement)) return byId("about-opponent").replaceChildren();
  // The opponent stays, if it can play this game too.
  const kept = [...opponents.options].find(
    (each) => before instanceof HTMLSelectElement && each.value === before.value,
  );
  if (kept) kept.selected = true;
  byId("about-opponent").replaceChildren(opponents.selectedOptions[0].title);
}

games.form?.addEventListener("change", update);
addEventListener("pageshow", update);
