// The ladder of an assignment whose game has a board or a picture.

import { project } from "./assignments/projector.js";
import { WallTable } from "./wall-table.js";

project(({ names, replay: { game, frames } }) => {
  const players = names.map((name) => ({ name, kind: "person", points: null }));
  const table = {
    table: "Replay",
    match: null,
    variation: game.name,
    game: 1,
    games: 1,
    players,
    result: null,
  };
  const tile = new WallTable(game, { ...table, view: null });
  return {
    element: tile.element,
    views: frames.map((frame) => frame.view),
    show: (view) => tile.show({ ...table, view }, { status: "running", isFinal: false }),
  };
});
