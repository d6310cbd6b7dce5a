// Keeps the parts of a page that are marked data-live up to date, by fetching the page again.
// Its first data-period, if it has one, says after how many milliseconds.

import { hideBanner, showServerGone } from "./banner.js";
import { keepingPlace } from "./focus.js";
import { Link } from "./link.js";

const PERIOD_MS = 1500;
const PATIENCE_MS = 3000;

/** What the server last sent for each part, since the page's own copy changes as it is used. */
const sent = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

// A director must hear of a failing disk, and of that only the WebSocket tells. It then keeps the banner.
const link = sent.size && location.pathname.startsWith("/console") && new Link(() => {});

let timer = 0;
/** Requests are numbered, so that a late answer cannot turn the page back. */
let [asked, answered] = [0, 0];

export async function refresh() {
  if (!sent.size) return;
  const number = ++asked;
  let page;
  try {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const response = await fetch(location.href, { signal: patience.signal });
    if ([401, 403, 404].includes(response.status)) return location.reload();
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (!link && number > answered) showServerGone(refresh);
    return;
  }
  if (number < answered) return;
  answered = number;
  if (!link) hideBanner();
  for (const [id, before] of sent) {
    const [shown, fresh] = [document, page].map((each) => each.getElementById(id));
    // Replacing a button while it is pressed would lose the click, and a menu its choice.
    if (!shown || !fresh || fresh.innerHTML === before || shown.querySelector(":active, select:focus"))
      continue;
    sent.set(id, fresh.innerHTML);
    keepingPlace(shown, () => shown.replaceChildren(...fresh.childNodes));
  }
  schedule(); // The period may have changed.
}

function schedule() {
  clearTimeout(timer);
  const period = document.querySelector("[data-period]")?.getAttribute("data-period");
  timer = setTimeout(
    async () => {
      if (!document.hidden) await refresh();
      schedule();
    },
    Number(period ?? PERIOD_MS),
  );
}

if (sent.size) schedule();
