// Keeps the parts of a page that are marked data-live up to date, by fetching the page again.

import { hideBanner, showServerGone } from "./banner.js";
import { keepingPlace } from "./focus.js";
import { Link } from "./link.js";

const PERIOD_MS = 1500;
const PATIENCE_MS = 3000;

/** What the server last sent for each part, since the page's own copy changes as it is used. */
const sent = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

// A director must hear of a failing disk, and of that only the WebSocket tells. It then keeps the banner.
const link = sent.size && location.pathname.startsWith("/console") && new Link(() => {});

export async function refresh() {
  if (!sent.size) return;
  let page;
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if ([401, 403].includes(response.status)) return location.reload();
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (!link) showServerGone(refresh);
    return;
  }
  if (!link) hideBanner();
  for (const [id, before] of sent) {
    const [shown, fresh] = [document, page].map((each) => each.getElementById(id));
    // Replacing a button while it is pressed would lose the click.
    if (!shown || !fresh || fresh.innerHTML === before || shown.querySelector(":active")) continue;
    sent.set(id, fresh.innerHTML);
    keepingPlace(shown, () => shown.replaceChildren(...fresh.childNodes));
  }
}

async function keepRefreshing() {
  if (!document.hidden) await refresh();
  setTimeout(keepRefreshing, PERIOD_MS);
}

if (sent.size) setTimeout(keepRefreshing, PERIOD_MS);
