// The wall of a tournament whose games have a board or a picture.

import { fitTables } from "./wall-fit.js";
import { WallTable } from "./wall-table.js";
import { watch } from "./watch.js";

watch({ tileFor: (game, table) => game && new WallTable(game, table), fit: fitTables });
