// Choosing among the games on a student's page of feedback.

import { byId, pageData } from "./dom.js";

/** @param {(replay: any, keyboard: HTMLElement) => unknown} showReplay That of the page's kind of game. */
export function offerGames(showReplay) {
  const [replays, games] = [pageData(), byId("games")];
  const buttons = games.querySelectorAll("[data-shows]");

  /** @param {number} chosen */
  function choose(chosen) {
    games.querySelectorAll("[data-about-game]").forEach((about, n) => {
      about.toggleAttribute("hidden", n !== chosen);
      buttons[n]?.setAttribute("aria-pressed", String(n === chosen));
      buttons[n]?.classList.toggle("primary", n === chosen);
    });
    showReplay(replays[chosen], games);
  }

  buttons.forEach((each, n) => {
    each.addEventListener("click", () => choose(n));
  });
  choose(0);
}
