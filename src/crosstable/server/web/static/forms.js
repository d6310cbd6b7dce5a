// Forms that call the API, on every page.
//
//   <form data-api="POST /api/...">   its fields go as JSON; a dot in a name nests
//     data-confirm="Question?"        is asked first
//     data-tell, data-verbatim        are shown afterwards; {field} is filled in from the answer
//     data-next="/path"               is opened afterwards; "stay" stays, and by default the page is reloaded
//   <button data-opens="id">          opens that dialog, filling its fields from data-values
//   <select data-explained>           shows the chosen option's title in the element that describes it

import { call, messageOf } from "./api.js";
import { confirmed, tell } from "./dialogs.js";
import { byId, fill } from "./dom.js";
import { refresh } from "./live.js";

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
    else if (ticked) holder[key] = field.value;
  }
  return values;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function submit(form, submitter) {
  const { api = "", confirm, tell: told, verbatim = "", next } = { ...form.dataset, ...submitter?.dataset };
  if (confirm && !(await confirmed(confirm, submitter?.textContent?.trim() ?? "Yes"))) return;
  const [method, path] = api.split(" ");
  const complaint = form.querySelector(".error");
  complaint?.replaceChildren();
  try {
    const answer = await call(method, path, method === "DELETE" ? undefined : valuesOf(form));
    /** @param {string} text */
    const filledIn = (text) => text.replace(/\{(\w+)\}/g, (whole, field) => answer?.[field] ?? whole);
    form.closest("dialog")?.close();
    if (told) await tell(filledIn(told), filledIn(verbatim));
    if (next === "stay") await refresh();
    else if (next) location.assign(filledIn(next));
    else location.reload();
  } catch (error) {
    if (complaint) fill(complaint, messageOf(error));
    else await tell(messageOf(error));
  }
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  await submit(form, event.submitter);
  form.ariaBusy = null;
});

document.addEventListener("click", ({ target }) => {
  const clicked = /** @type {HTMLElement} */ (target);
  if (clicked.matches("[data-closes]")) clicked.closest("dialog")?.close();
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

for (const menu of /** @type {NodeListOf<HTMLSelectElement>} */ (
  document.querySelectorAll("[data-explained]")
)) {
  const explain = () =>
    byId(menu.getAttribute("aria-describedby") ?? "").replaceChildren(menu.selectedOptions[0].title);
  menu.addEventListener("change", explain);
  addEventListener("pageshow", explain);
}
