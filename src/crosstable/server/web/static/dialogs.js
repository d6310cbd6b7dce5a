// Questions and answers in a modal dialog.

import { button, html } from "./dom.js";

/**
 * @param {(Node | string)[]} content
 * @param {[string, string][]} choices Each button's label and class. The first has the focus.
 * @returns {Promise<string>} The label that was chosen; empty after Escape.
 */
function ask(content, choices) {
  const dialog = /** @type {HTMLDialogElement} */ (html("dialog", { "aria-label": "Message" }));
  const buttons = choices.map(([label, style]) => button(label, () => dialog.close(label), { class: style }));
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
  (await ask(
    [html("p", {}, question)],
    [
      ["Go back", ""],
      [action, "primary"],
    ],
  )) === action;

/** `verbatim` is something to copy. @param {string} text */
export const tell = (text, verbatim = "") =>
  ask([html("p", {}, text), verbatim && html("pre", {}, verbatim)], [["Close", "primary"]]);
