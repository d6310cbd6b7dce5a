// Nobody can scroll a projector, so standings that are too long for it turn their own pages.

import { byId, say } from "./dom.js";
import { turnPages } from "./scrolling.js";

const [frame, rows] = [byId("standings-frame"), byId("standings")];
let perPage = Number.POSITIVE_INFINITY;

const rowHeight = () => rows.getBoundingClientRect().height / rows.childElementCount;
const rowsAbove = () => Math.round(frame.scrollTop / rowHeight());

/** Cuts the frame to whole rows. The others stay in it, for a screen reader or a hand that scrolls. */
export function fitPage() {
  const card = /** @type {HTMLElement} */ (frame.parentElement);
  const spare = innerHeight - card.getBoundingClientRect().bottom - byId("standings-title").offsetHeight / 2;
  const head = rows.getBoundingClientRect().top - frame.getBoundingClientRect().top + frame.scrollTop;
  const fitting = Math.max(1, Math.floor((frame.offsetHeight + spare - head) / rowHeight()));
  const overflows = innerWidth >= 960 && fitting < rows.childElementCount;
  perPage = overflows ? fitting : Number.POSITIVE_INFINITY;
  frame.style.maxHeight = overflows ? `${head + perPage * rowHeight()}px` : "";
  showRange();
}

function showRange() {
  const [above, all] = [rowsAbove(), rows.childElementCount];
  say(
    byId("standings-range"),
    perPage < all ? `${above + 1}–${above + perPage} of ${rows.dataset.players}` : "",
  );
}

function turnPage() {
  if (perPage >= rows.childElementCount) return;
  const next = rowsAbove() + perPage;
  frame.scrollTop = next < rows.childElementCount ? next * rowHeight() : 0;
}

turnPages(frame, turnPage, showRange);
addEventListener("resize", fitPage);
