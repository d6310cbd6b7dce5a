// Keeps the second click of a double click from acting, on every page.
//
// The first click often puts another control under the pointer: the next step's button, a dialog's, a new page's.
// So after a click on a button or a link, an invisible shield covers that spot for a moment. Buttons that are
// meant to be clicked in quick succession, such as a replay's Forward, go inside an element with data-repeats.

import { html } from "./dom.js";

const DOUBLE_CLICK_MS = 500;
const RADIUS_PX = 16;

const shield = html("div", { class: "click-shield" });
/** Null if the last press was by keyboard. @type {{x: number, y: number} | null} */
let spot = null;
let timer = 0;

/** An open dialog lies above everything outside it. */
function keepOnTop() {
  if (timer) ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shield);
}

/** Covers the place of the last click. Call it when that click has sent something, or changed the page late. */
export function shieldLastClick(ms = DOUBLE_CLICK_MS) {
  if (!spot) return;
  const size = `${2 * RADIUS_PX}px`;
  const corner = { left: `${spot.x - RADIUS_PX}px`, top: `${spot.y - RADIUS_PX}px` };
  Object.assign(shield.style, { position: "fixed", zIndex: 1000, width: size, height: size, ...corner });
  sessionStorage.setItem("click-shield", JSON.stringify({ spot, until: Date.now() + ms }));
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    shield.remove();
  }, ms);
  keepOnTop();
}

/** Ignores a form's submit event while its last is still being sent. @param {Event} event @param {() => Promise<unknown>} send */
export async function submitOnce(event, send) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  await send();
  // Whoever tired of waiting may be about to click again. But a shield would lose another button's press.
  const pressed = document.querySelector("a:active, button:active");
  if (!pressed || form.contains(pressed)) shieldLastClick();
  form.ariaBusy = null;
}

function shieldClickOfLastPage() {
  const last = JSON.parse(sessionStorage.getItem("click-shield") ?? "null");
  if (!last || last.until <= Date.now()) return;
  spot = last.spot;
  shieldLastClick(Math.min(DOUBLE_CLICK_MS, last.until - Date.now()));
}

addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    spot = event.detail ? { x: event.clientX, y: event.clientY } : null;
    if (target.closest("button, a[href]") && !target.closest("[data-repeats]")) shieldLastClick();
  },
  { capture: true },
);
shield.addEventListener("mousedown", (event) => event.preventDefault()); // It would take the focus.
new MutationObserver(keepOnTop).observe(document.body, { subtree: true, attributeFilter: ["open"] });
addEventListener("pageshow", shieldClickOfLastPage);
shieldClickOfLastPage();
