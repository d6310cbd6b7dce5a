// What went wrong, under the editor. Each place in the traceback leads to its line.

import { button, byId, fill, html } from "../dom.js";

/** @import { Project } from "./project.js" */
/** @typedef {{explanation: string, detail: string, traceback: string, printed?: string}} Problem */

const PLACE = /File "([^"\n]+)", line (\d+)/;

/** Without a problem, takes the last one away. @param {Project} project @param {Problem | null} [problem] */
export function showProblem(project, problem) {
  project.editor.unmark();
  byId("problem").hidden = !problem;
  if (!problem) return;
  const [explanation, traceback] = [String(problem.explanation), String(problem.traceback).trimEnd()];
  let markInnermost = () => {};
  const parts = traceback.split(/(File "[^"\n]+", line \d+)/).map((text) => {
    const [, file, line] = PLACE.exec(text) ?? [];
    if (!project.texts.has(file)) return text;
    const mark = () => {
      project.show(file, true);
      project.editor.mark(Number(line), explanation);
    };
    markInnermost = mark;
    const goThere = () => {
      mark();
      project.editor.focus();
    };
    return button(text, goThere, { class: "bare" });
  });
  fill(
    byId("problem"),
    html("p", { class: "error" }, explanation),
    problem.printed && html("samp", { class: "printed" }, String(problem.printed)),
    traceback ? html("pre", {}, ...parts) : problem.detail && html("p", {}, String(problem.detail)),
  );
  // Or the next keys of someone who is typing would land on that line.
  if (!project.isEdited) markInnermost();
}
