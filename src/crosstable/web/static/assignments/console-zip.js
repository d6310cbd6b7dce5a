// Handing in a course system's zip for the whole class, and the report of what became of each student.

import { call, contentOf, messageOf } from "../api.js";
import { submitOnce } from "../clicks.js";
import { button, byId, dataTable, fieldById, fill, html } from "../dom.js";
import { refresh } from "../live.js";

const form = /** @type {HTMLFormElement} */ (byId("zip-form"));
const section = byId("zip-report");
/** The report has real names, so it is kept no longer than the tab. */
const KEPT = `zip report ${section.dataset.scope}`;
/** Those that need the director come first. */
const OUTCOMES = {
  "in doubt": "In doubt",
  "cannot play": "Cannot play",
  "replaces their own": "Replaces their own version",
  nothing: "Not in the zip",
  "handed in": "Handed in",
  unchanged: "Handed in before",
};

/** @param {{filename: string, students: Record<string, any>[], unmatched: Record<string, string>[]}} report */
function show({ filename, students, unmatched }) {
  const groups = Object.entries(OUTCOMES)
    .map(([outcome, label]) => ({ label, members: students.filter((each) => each.outcome === outcome) }))
    .filter(({ members }) => members.length);
  const rows = groups.flatMap(({ label, members }) =>
    members.map((each) => [
      each.real_name ?? each.name,
      each.late ? `${label}, late` : label,
      each.source,
      [each.problem, each.note].filter(Boolean).join(" "),
    ]),
  );
  const table = dataTable(["Student", "Outcome", "Submission", "Note"], rows);
  table.classList.add("long", "small");
  const dismiss = () => {
    sessionStorage.removeItem(KEPT);
    section.hidden = true;
  };
  fill(
    section,
    html(
      "div",
      { class: "heading" },
      html("h2", { id: "zip-summary" }, `What became of ${filename}`),
      button("Dismiss", dismiss, { class: "slim" }),
    ),
    html("p", {}, groups.map(({ label, members }) => `${label}: ${members.length}`).join(" · ")),
    ...unmatched.map(({ source, reason }) =>
      html("p", { class: "error" }, `${source} counts for nobody: ${reason}`),
    ),
    table,
  );
  section.hidden = false;
}

const kept = sessionStorage.getItem(KEPT);
if (kept) show(JSON.parse(kept));

async function send() {
  const [filename, entry] = [
    fieldById("zip-file").files?.[0]?.name ?? "",
    fieldById("zip-entry").value.trim(),
  ];
  fill(byId("zip-error"));
  fill(byId("zip-progress"), `Reading ${filename}…`);
  try {
    const query = new URLSearchParams({ filename, ...(entry && { entry }) });
    const report = await call("POST", `${form.action}?${query}`, await contentOf(fieldById("zip-file")));
    form.closest("dialog")?.close();
    show({ filename, ...report });
    section.focus();
    sessionStorage.setItem(KEPT, JSON.stringify({ filename, ...report }));
    await refresh();
  } catch (error) {
    fill(byId("zip-error"), messageOf(error));
  }
  fill(byId("zip-progress"));
}

form.addEventListener("submit", (event) => submitOnce(event, send));
