// Puts a refusal into the words of the form that it is about.
//
// The server writes a setting as `key` or `key = value`. A label's `data-label` overrides its text.

/** @param {HTMLFormElement} form @param {string} key */
function fieldFor(form, key) {
  const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))];
  return fields.find(({ name, type }) => type !== "hidden" && `.${name}`.endsWith(`.${key}`));
}

/** One of several choices is known by its group's legend. @param {HTMLInputElement} field */
function labelOf(field) {
  const grouped = field.type === "radio" || "list" in field.dataset;
  const label = grouped ? field.closest("fieldset")?.querySelector("legend") : field.labels?.[0];
  const words = [...(label?.childNodes ?? [])].filter((node) => node instanceof Text);
  return label?.dataset.label || words.map((node) => node.textContent?.trim()).join("") || field.name;
}

/**
 * A key for which the form has no field stays as it is. A folded section opens if its field is named.
 * @param {string} message
 * @param {HTMLFormElement} form
 */
export const inLabels = (message, form) =>
  message.replace(/`([\w.]+)(?: = "?([^`"]*)"?)?`/g, (whole, key, value) => {
    const field = fieldFor(form, key);
    if (!field) return whole.slice(1, -1);
    field.closest("details")?.setAttribute("open", "");
    if (value === undefined) return `“${labelOf(field)}”`;
    const option = [...field.querySelectorAll("option")].find((each) => each.value === value);
    return `“${labelOf(field)}: ${option?.text ?? value}”`;
  });
