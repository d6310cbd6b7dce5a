// What the workshop has for every kind of game: the files, the editor and Hand in.

import { byId, pageData } from "../dom.js";
import { offerHandIn } from "./hand-in.js";
import { bringIntoView, Jobs } from "./jobs.js";
import { Project } from "./project.js";

export async function openWorkshop() {
  const data = pageData();
  const jobs = new Jobs(data, await Project.open(data.key, data.kit, data.starter));
  // The page is shown while the files are fetched, and until now a press would have done nothing.
  for (const each of document.querySelectorAll("[data-needs-files]")) each.removeAttribute("disabled");
  offerHandIn(jobs);
  for (const id of ["run", "test"])
    document.getElementById(id)?.addEventListener("click", () => bringIntoView(byId("status")));
  addEventListener(
    "keydown",
    (event) => {
      if (!["Enter", "s"].includes(event.key) || !(event.ctrlKey || event.metaKey)) return;
      // Files save themselves. A browser would offer to save the page, which has none of them.
      event.preventDefault();
      if (event.key === "Enter" && !document.querySelector("dialog[open]")) byId("run").click();
    },
    { capture: true },
  );
  return jobs;
}
