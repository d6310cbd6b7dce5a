// The boards on the page that lists the games.

import { Board } from "./board.js";
import { byId, fill, pageData } from "./dom.js";

for (const { game, view } of pageData()) {
  const board = new Board(game);
  board.show(view);
  fill(byId(`board-${game.name}`), board.element);
}
