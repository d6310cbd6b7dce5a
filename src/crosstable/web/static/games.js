// The thumbnails on the page that lists the games.

import { byId, fill, pageData } from "./dom.js";
import { drawingFor } from "./drawing.js";

for (const { game, view } of pageData()) {
  const drawing = drawingFor(game);
  drawing.show(view);
  fill(byId(`board-${game.name}`), drawing.element);
}
