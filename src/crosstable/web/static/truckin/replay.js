// The page of a finished game of Truckin', and the file that it is downloaded as.

import { pageData } from "../dom.js";
import { showReplay } from "./replay-viewer.js";

showReplay(pageData());
