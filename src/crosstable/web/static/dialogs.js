// Questions and answers in a modal dialog.

import { button, command, html } from "./dom.js";

/** @param {string} text @param {number} n */
const copyable = (text, n) =>
  html(
    "div",
    { class: "copyable" },
    html("pre", { id: `verbatim-${n}` }, ...command(text)),
    html("button", { class: "slim", type: "button", "data-copies": `verbatim-${n}` }, "Copy"),
  );

/**
 * @param {string} text
 * @param {string} verbatim Things to copy, with an empty line between them.
 * @param {[string, string][]} choices Each button's label and class. The first has the focus.
 * @returns {Promise<string>} The label that was chosen; empty after Escape.
 */
function ask(text, verbatim, choices) {
  const dialog = /** @type {HTMLDialogElement} */ (html("dialog", { "aria-label": text }));
  const buttons = choices.map(([label, style]) => button(label, () => dialog.close(label), { class: style }));
  const content = [html("p", {}, text), ...verbatim.split("\n\n").filter(Boolean).map(copyable)];
  dialog.append(html("div", { class: "stack" }, ...content, html("div", { class: "row" }, ...buttons)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {string} question @param {string} action */
export const confirmed = async (question, action) =>
  (await ask(question, "", [
    ["Go back", ""],
    [action, "primary"],
  ])) === action;

/** @param {string} text */
export const tell = (text, verbatim = "") => ask(text, verbatim, [["Close", "primary"]]);
