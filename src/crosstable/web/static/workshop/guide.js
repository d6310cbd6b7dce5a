// The guide: one step on show at a time, which is checked by playing. The address remembers the step.

import { byId, fill } from "../dom.js";
import { showStatus } from "./jobs.js";
import { remember, remembered } from "./query.js";

/** @import { Jobs } from "./jobs.js" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Jobs} jobs @param {Viewer} viewer */
export function offerGuide(jobs, viewer) {
  const guide = /** @type {HTMLDetailsElement | null} */ (document.getElementById("guide"));
  if (!guide) return;
  const [tabs, pages] = [[...byId("steps").children], [...guide.querySelectorAll("article")]];
  let step = 1;

  /** @param {number} wanted */
  function show(wanted) {
    step = pages[wanted - 1] ? wanted : 1;
    pages.forEach((page, n) => {
      page.hidden = n + 1 !== step;
      tabs[n].setAttribute("aria-pressed", String(n + 1 === step));
    });
    byId("next-step").hidden = true;
    fill(byId("verdict"));
    if (guide?.open) remember({ step });
  }

  tabs.forEach((tab, n) => {
    tab.addEventListener("click", () => show(n + 1));
  });
  byId("next-step").onclick = () => {
    show(step + 1);
    pages[step - 1].focus();
  };
  byId("check-step").onclick = () => {
    const [checked, file] = [step, jobs.project.bot];
    show(step);
    jobs.start(
      `${file} is playing, to check step ${step}.`,
      { job: "guide", file, step },
      {
        ...viewer.handlers(),
        verdict({ passed, text }) {
          showStatus(passed ? `Step ${checked} is done.` : `Step ${checked} is not done yet.`);
          tabs[checked - 1].classList.toggle("done", Boolean(passed));
          if (checked !== step) return;
          fill(byId("verdict"), String(text), !passed && " That game is on the board.");
          byId("verdict").className = passed ? "" : "error";
          byId("next-step").hidden = !passed || step === pages.length;
        },
      },
    );
  };
  guide.open ||= Boolean(remembered("step"));
  guide.ontoggle = () => remember({ step: guide.open && step });
  show(Number(remembered("step")));
}
