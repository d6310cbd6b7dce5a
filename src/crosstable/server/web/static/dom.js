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

/** @type {(element: Element, ...children: Child[]) => void} */
export const fill = (element, ...children) =>
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));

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

/** @param {number} value */
export function points(value) {
  const fraction = { 0.25: "¼", 0.5: "½", 0.75: "¾" }[value % 1];
  return fraction ? `${Math.trunc(value) || ""}${fraction}` : String(value);
}

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLElement} */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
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
