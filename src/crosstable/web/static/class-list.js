// Importing a class list: a preview first, then the import, then the slips.

import { call, contentOf, messageOf } from "./api.js";
import { byId, dataTable, fieldById, fill, html } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (byId("class-list-form"));
const COLUMNS = {
  student_id: "ID",
  real_name: "name",
  first_name: "first name",
  last_name: "last name",
  nickname: "nickname",
};
let latest = 0;

/** @typedef {{line: number, message: string}} Remark */

/** @param {boolean} forReal */
async function upload(forReal) {
  const file = fieldById("file").files?.[0];
  const attempt = ++latest;
  fill(byId("class-list-error"));
  byId("preview").hidden = true;
  if (!file) return;
  const query = new URLSearchParams({ filename: file.name });
  for (const [name, value] of new FormData(form)) if (value) query.append(name, String(value));
  try {
    const content = await contentOf(fieldById("file"));
    if (attempt !== latest) return;
    const report = await call("POST", `/api/class-list${forReal ? "" : "/preview"}?${query}`, content);
    if (attempt === latest) show(report, forReal);
  } catch (error) {
    if (attempt === latest) fill(byId("class-list-error"), messageOf(error));
  }
}

/**
 * @param {{students: Record<string, any>[], problems: Remark[], warnings: Remark[],
 *   columns: Record<keyof typeof COLUMNS, string>, note: string}} report
 * @param {boolean} imported
 */
function show({ students, problems, warnings, columns, note }, imported) {
  const fresh = students.filter((student) => student.new).length;
  const counts = `${fresh} new, ${students.length - fresh} already here, ${problems.length} left out`;
  fill(byId("summary"), imported ? `Imported: ${counts}` : `Preview: ${counts}`);
  const taken = Object.entries(columns).map(
    ([role, heading]) => `“${heading}” as the ${COLUMNS[/** @type {keyof typeof COLUMNS} */ (role)]}`,
  );
  fill(
    byId("columns"),
    !imported && "Nothing has changed yet. ",
    taken.length > 0 && `Read ${taken.join(", ")}. `,
    note,
  );
  fill(
    byId("problems"),
    ...problems.map(({ line, message }) => html("p", { class: "error" }, `Line ${line}: ${message}`)),
    ...warnings.map(({ line, message }) => html("p", {}, `Check line ${line}: ${message}`)),
  );
  const rows = students.map((each) => [
    each.real_name,
    each.student_id ?? "–",
    each.name,
    each.new ? "new" : "already here",
  ]);
  fill(byId("students"), dataTable(["Student", "ID", "Plays as", "Account"], rows));
  const place = [...new FormData(form)].find(
    ([name, id]) => id && ["tournament", "assignment"].includes(name),
  );
  byId("slips").setAttribute("action", place ? `/api/slips?${place.join("=")}` : "/api/slips");
  byId("import").hidden = imported || students.length === 0;
  byId("slips").hidden = !imported;
  byId("preview").hidden = false;
}

form.addEventListener("change", () => upload(false));
form.addEventListener("submit", (event) => event.preventDefault());
byId("import").addEventListener("click", () => upload(true));
upload(false); // The browser may have kept the file from an earlier visit.
