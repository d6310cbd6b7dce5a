// Keeps someone who uses a keyboard or a screen reader at their place while a part of the page is redrawn.

const FOCUSABLE = "a[href], button, input, select, [tabindex]";

/** What tells one control from its neighbours, wherever a redraw puts it. @param {Element} control */
const signature = (control) =>
  [
    control.getAttribute("data-move") ?? control.ariaLabel ?? control.textContent,
    control.getAttribute("href"),
    control.closest("li")?.querySelector("bdi")?.textContent,
  ].join();

/**
 * Afterwards the same control has the focus, or else the part itself: a neighbour might be pressed by mistake.
 * Lists stay scrolled as they were.
 * @param {HTMLElement} part @param {() => void} redraw
 */
export function keepingPlace(part, redraw) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const sought = focused && signature(focused);
  const scrollers = () => [...part.querySelectorAll(".long, .scrolls")];
  const scrolled = scrollers().map((each) => [each.scrollLeft, each.scrollTop]);
  redraw();
  scrollers().forEach((each, n) => {
    if (scrolled[n]?.some(Boolean)) each.scrollTo(scrolled[n][0], scrolled[n][1]);
  });
  if (!focused || focused.isConnected) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll(FOCUSABLE));
  park([...controls].find((control) => signature(control) === sought) ?? part);
}

/** Focuses any element, without making it a stop of the Tab key. @param {HTMLElement} element */
export function park(element) {
  if (!element.matches(FOCUSABLE)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
