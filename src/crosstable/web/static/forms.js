// Forms that call the API, on every page.
//
//   <form data-api="POST /api/...">   its fields go as JSON; a dot in a name nests, and files go in Base64
//     data-confirm="Question?"        is asked first
//     data-tell, data-verbatim        are shown afterwards; {field} is filled in from the answer
//     data-next="/path"               is opened afterwards; "stay" stays, and by default the page is reloaded
//   <button data-opens="id">          opens that dialog, filling its fields from data-values
//   <a data-returns>                  tells its page, in ?next=, to come back to this one
//
// A page's script can change the body in the form's "sending" event, and hears "sent" if it was accepted.

import "./copying.js";
import { call, messageOf } from "./api.js";
import { encodedFiles } from "./assignments/files.js";
import { submitOnce } from "./clicks.js";
import { confirmed, tell } from "./dialogs.js";
import { byId, fill } from "./dom.js";
import { inLabels } from "./labels.js";
import { refresh } from "./live.js";
import { logOut } from "./logout.js";

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    const [key, ...groups] = field.name.split(".").reverse();
    let holder = values;
    for (const group of groups.reverse()) holder = holder[group] ??= {};
    const ticked = field.checked || !["checkbox", "radio"].includes(field.type);
    if ("list" in field.dataset) holder[key] = [...(holder[key] ?? []), ...(ticked ? [field.value] : [])];
    else if (field.type === "checkbox") holder[key] = field.checked;
    else if (field.type === "number" || "number" in field.dataset)
      holder[key] = field.value ? Number(field.value) : null;
    else if (field.type === "datetime-local") holder[key] = field.value || null;
    else if (ticked) holder[key] = field.value;
  }
  return values;
}

/** @param {HTMLFormElement} form */
async function bodyOf(form) {
  const body = valuesOf(form);
  for (const field of form.querySelectorAll("input"))
    if (field.name && field.files) body[field.name] = await encodedFiles(field);
  form.dispatchEvent(new CustomEvent("sending", { detail: body }));
  return body;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function submit(form, submitter) {
  const { api = "", confirm, tell: told, verbatim = "", next } = { ...form.dataset, ...submitter?.dataset };
  if (confirm && !(await confirmed(confirm, submitter?.textContent?.trim() ?? "Yes"))) return;
  const [method, path] = api.split(" ");
  const complaint = form.querySelector(".error");
  complaint?.replaceChildren();
  try {
    const body = method === "DELETE" ? undefined : await bodyOf(form);
    const answer = await (path === "/api/logout" ? logOut() : call(method, path, body));
    form.dispatchEvent(new Event("sent"));
    /** @param {string} text */
    const filledIn = (text) => text.replace(/\{(\w+)\}/g, (whole, field) => answer?.[field] ?? whole);
    form.closest("dialog")?.close();
    if (told) await tell(filledIn(told), filledIn(verbatim));
    if (next === "stay") await refresh();
    else if (next) location.assign(filledIn(next));
    else location.reload();
  } catch (error) {
    const message = inLabels(messageOf(error), form);
    if (complaint) fill(complaint, message);
    else await tell(message);
  }
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.api) submitOnce(event, () => submit(form, event.submitter));
});

document.addEventListener("click", ({ target }) => {
  const clicked = /** @type {HTMLElement} */ (target);
  if (clicked.matches("[data-closes]")) clicked.closest("dialog")?.close();
  if (clicked instanceof HTMLAnchorElement && "returns" in clicked.dataset)
    clicked.search = `next=${encodeURIComponent(location.pathname + location.search)}`;
  const { opens, values = "{}" } = clicked.dataset ?? {};
  if (!opens) return;
  const dialog = /** @type {HTMLDialogElement} */ (byId(opens));
  dialog.querySelector("form")?.reset();
  dialog.querySelector(".error")?.replaceChildren();
  for (const [name, value] of Object.entries(JSON.parse(values))) {
    for (const field of dialog.querySelectorAll(`[name="${name}"]`)) Object.assign(field, { value });
    for (const text of dialog.querySelectorAll(`[data-shows="${name}"]`)) text.textContent = value;
  }
  dialog.showModal();
});

// A browser cannot point at a wrong value inside a folded section, and would refuse the form in silence.
document.addEventListener(
  "invalid",
  ({ target }) => /** @type {HTMLElement} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);
