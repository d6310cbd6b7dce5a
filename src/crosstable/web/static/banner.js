// The strip at the top of a page that tells of trouble with the server.

import { button, byId, fill } from "./dom.js";

/** @param {string} text @param {{label: string, action: () => void}} [remedy] */
export function showBanner(text, remedy) {
  const banner = byId("banner");
  if (!banner.hidden && banner.firstChild?.textContent === text) return;
  fill(banner, text, remedy && button(remedy.label, remedy.action, { class: "slim" }));
  banner.hidden = false;
}

/** @param {() => void} retry */
export const showServerGone = (retry) =>
  showBanner("The server is gone. Trying to reconnect…", { label: "Reconnect now", action: retry });

export function hideBanner() {
  byId("banner").hidden = true;
}
