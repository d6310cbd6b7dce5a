// The ladder of an assignment in Truckin', with a recent heat as a race of bars.

import { project } from "../assignments/projector.js";
import { html } from "../dom.js";
import { showHeat } from "./heat.js";
import { viewsOf } from "./values.js";

project(({ names, replay: { frames } }) => {
  const [element, players] = [
    html("div", { class: "card heat" }),
    names.map((name) => ({ name, kind: "person" })),
  ];
  return {
    element,
    views: viewsOf(frames),
    show: (view) =>
      showHeat(element, "Replay", { match: null, players, view, result: view.outcome?.places ?? null }),
  };
});
