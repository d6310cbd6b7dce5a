// The strip at the top of a page that tells of trouble with the connection.

import { button, byId, fill } from "./dom.js";

/** @param {string} text @param {string} label @param {() => void} action */
export function showBanner(text, label, action) {
  const banner = byId("banner");
  if (!banner.hidden && banner.firstChild?.textContent === text) return;
  fill(banner, text, button(label, action, { class: "slim" }));
  banner.hidden = false;
}

/** @param {() => void} retry */
export const showServerGone = (retry) =>
  showBanner("The server is gone. Trying to reconnect…", "Reconnect now", retry);

export function hideBanner() {
  byId("banner").hidden = true;
}
