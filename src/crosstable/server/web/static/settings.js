// Choosing a preset on a tournament's form sets every rule on which the presets differ.

import { pageData } from "./dom.js";

const presets = pageData();

for (const choice of /** @type {NodeListOf<HTMLInputElement>} */ (
  document.getElementsByName("settings.preset")
)) {
  choice.addEventListener("change", () => {
    for (const [rule, value] of Object.entries(presets[choice.value])) {
      Object.assign(document.getElementsByName(`settings.${rule}`)[0], { value });
    }
  });
}
