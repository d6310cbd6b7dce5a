// Building elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

// The blocks of Unicode that are written from right to left. A run of them may have spaces and signs inside.
const LEFTWARD = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const LEFTWARD_RUN = new RegExp(
  String.raw`(${LEFTWARD}(?:[^\p{L},:;]*${LEFTWARD})*(?: ?\d+(?= \p{L}|[.,:]|$))?)`,
  "u",
);

/** A sentence may name players in such a script, and they must not reorder what is round them. @param {string} text */
const isolated = (text) =>
  text
    .split(LEFTWARD_RUN)
    .map((part, n) => (n % 2 ? Object.assign(document.createElement("bdi"), { textContent: part }) : part));

/** Each option of a command goes with its value, so that no line ends in its dashes. @param {string} text */
export const command = (text) =>
  text.split(/\B(--\S+ \S+)/).map((part, n) => (n % 2 ? html("span", { class: "option" }, part) : part));

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  const isProse = element instanceof HTMLElement && !element.matches("bdi, pre, samp");
  const nodes = children.flatMap((child) =>
    typeof child === "string" && isProse ? isolated(child) : [child],
  );
  element.replaceChildren(...nodes.flatMap((node) => node || []));
}

/** Leaves the same words alone, since a screen reader would read them out again. @param {Element} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** What the server put in the page for its script. */
export const pageData = () => JSON.parse(byId("page-data").textContent ?? "");

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLElement} */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** Makes a shape work as a button does. @param {SVGElement} shape @param {() => void} action */
export function onPress(shape, action) {
  shape.addEventListener("click", action);
  shape.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  });
}

/**
 * The first cell of a row is its heading. Columns from `firstNumber` on are aligned as numbers.
 * @type {(headings: string[], rows: Child[][], firstNumber?: number) => HTMLElement}
 */
export function dataTable(headings, rows, firstNumber = Number.POSITIVE_INFINITY) {
  /** @type {(cells: Child[], tag: (column: number) => string) => HTMLElement} */
  const row = (cells, tag) =>
    html("tr", {}, ...cells.map((cell, n) => html(tag(n), { class: n >= firstNumber && "number" }, cell)));
  const head = html(
    "thead",
    {},
    row(headings, () => "th"),
  );
  const body = html("tbody", {}, ...rows.map((cells) => row(cells, (n) => (n ? "td" : "th"))));
  return html("div", { class: "scrolls", tabindex: 0 }, html("table", {}, head, body));
}
