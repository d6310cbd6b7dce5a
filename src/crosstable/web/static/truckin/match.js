// Looking on at one game of Truckin'.

import { lookOn } from "../onlooker.js";
import { RoadTable } from "./table.js";

lookOn(RoadTable);
