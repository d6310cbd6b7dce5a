// <button data-copies="id"> copies the text of that element, on every page.

import { byId } from "./dom.js";

const CONFIRMATION_MS = 1500;

document.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement} */ (target);
  if (!button.dataset?.copies) return;
  const source = byId(button.dataset.copies);
  if (source instanceof HTMLInputElement) source.select();
  else getSelection()?.selectAllChildren(source);
  button.dataset.label ??= button.textContent ?? "";
  // navigator.clipboard exists only on HTTPS, and many halls are on plain HTTP.
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), CONFIRMATION_MS);
});
