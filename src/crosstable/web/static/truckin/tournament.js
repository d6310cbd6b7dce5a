// A player's page in a competition of Truckin'.

import { attend } from "../attend.js";
import { RoadTable } from "./table.js";

attend(RoadTable);
