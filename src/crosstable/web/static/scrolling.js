// Scrolling a list on a projector, which nobody can do by hand.

const PAGE_MS = 8000;

/** Calls `turn` regularly, unless the list has the keyboard's focus. @param {HTMLElement} list @param {() => void} turn @param {() => void} onScroll */
export function turnPages(list, turn, onScroll) {
  const start = () => setInterval(() => list.matches(":focus-visible") || turn(), PAGE_MS);
  let timer = start();
  list.addEventListener("scroll", () => {
    onScroll();
    clearInterval(timer); // Whoever scrolled has a whole page's time to read.
    timer = start();
  });
}
