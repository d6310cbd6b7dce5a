// Looking on at one board game.

import { lookOn } from "./onlooker.js";
import { Table } from "./table.js";

lookOn(Table);
