// Handing in from an assignment's page. The form comes and goes with the deadline, so the document listens.

import { call, messageOf } from "../api.js";
import { submitOnce } from "../clicks.js";
import { byId, fieldById, fill, pageData } from "../dom.js";
import { refresh } from "../live.js";
import { encodedFiles } from "./files.js";

const { api, megabytes } = pageData();

/** @param {string} refusal */
function report(refusal, receipt = "") {
  if (!byId("hand-in")) return;
  fill(byId("refusal"), refusal);
  fill(byId("receipt"), receipt);
}

/** @param {HTMLFormElement} form */
async function handIn(form) {
  const [field, entry] = [fieldById("files"), fieldById("entry").value.trim() || null];
  if ([...(field.files ?? [])].reduce((sum, file) => sum + file.size, 0) > megabytes * 2 ** 20)
    throw new Error(`The files of a hand-in can come to at most ${megabytes} MB.`);
  report("", "Sending…");
  const version = await call("POST", `${api}/versions`, { files: await encodedFiles(field), entry });
  form.reset();
  report(
    "",
    version.new ? `Version ${version.number} is stored.` : `That is version ${version.number} again.`,
  );
  await refresh();
  byId("latest").firstElementChild?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.id === "hand-in") submitOnce(event, () => handIn(form).catch((error) => report(messageOf(error))));
});

document.addEventListener("change", ({ target }) => target === byId("files") && report(""));

// Anywhere on the page, since a browser would leave it to show a file that had missed its target.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    const [form, dragged] = [byId("hand-in"), event.dataTransfer];
    if (!form || !dragged?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    if ([...dragged.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      return report("That is a folder; drop the files in it, or a zip of it.");
    fieldById("files").files = dragged.files;
    report("", `Ready to hand in: ${[...dragged.files].map((file) => file.name).join(", ")}.`);
    form.scrollIntoView({ block: "nearest" });
  });
}
