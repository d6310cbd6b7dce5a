// Writing points or marks into a course system's gradebook: its export goes up, and a copy comes back.

import { call, contentOf, messageOf } from "./api.js";
import { shieldLastClick } from "./clicks.js";
import { byId, fieldById, fill, html, pageData } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (byId("gradebook-form"));
const link = /** @type {HTMLAnchorElement} */ (byId("gradebook-copy"));
let latest = 0;

/** The copy on offer is always that of the form as it stands. */
function withdraw() {
  latest++;
  URL.revokeObjectURL(link.href);
  link.hidden = true;
  fill(byId("gradebook-notes"));
  fill(byId("gradebook-error"));
}

async function makeCopy() {
  withdraw();
  const attempt = latest;
  const query = new URLSearchParams({ filename: fieldById("gradebook-file").files?.[0]?.name ?? "" });
  for (const [name, value] of new FormData(form)) if (value) query.append(name, String(value));
  try {
    const copy = await call("POST", `${pageData()}?${query}`, await contentOf(fieldById("gradebook-file")));
    if (attempt !== latest) return;
    const bytes = Uint8Array.from(atob(copy.content), (character) => character.charCodeAt(0));
    Object.assign(link, {
      href: URL.createObjectURL(new Blob([bytes])),
      download: copy.filename,
      hidden: false,
    });
    fill(link, `Save ${copy.filename}`);
    fill(byId("gradebook-notes"), ...copy.notes.map((/** @type {string} */ note) => html("p", {}, note)));
    link.focus();
  } catch (error) {
    if (attempt === latest) fill(byId("gradebook-error"), messageOf(error));
  }
}

form.addEventListener("input", withdraw);
form.addEventListener("reset", withdraw);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await makeCopy();
  shieldLastClick(); // The answer moves the buttons.
});
