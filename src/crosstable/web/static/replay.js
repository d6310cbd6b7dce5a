// The page of a finished game, and the file that it is downloaded as.

import { byId, pageData } from "./dom.js";
import { showReplay } from "./replay-viewer.js";

const replay = pageData();
const showReview = showReplay(replay, document);

// The search can take a second, which the page need not wait for.
const reviewPath = byId("review").dataset.from;
if (reviewPath) {
  // The replay is whole without it.
  replay.review = await fetch(reviewPath)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  showReview();
}
