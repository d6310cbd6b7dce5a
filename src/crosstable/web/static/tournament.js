// A player's page in a tournament whose games have a board or a picture.

import { attend } from "./attend.js";
import { Table } from "./table.js";

attend(Table);
