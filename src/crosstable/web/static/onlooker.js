// Following the one game that a page names.

import { pageData } from "./dom.js";
import { Link } from "./link.js";

/** @param {typeof import("./table.js").Table | typeof import("./truckin/table.js").RoadTable} Table */
export function lookOn(Table) {
  const { match } = pageData();
  const table = new Table((message) => link.send(message));
  table.open(match);
  const link = new Link((message) => {
    table.receive(message);
    if (message.type === "welcome") link.send({ type: "follow", match });
    else if (message.reason === "not_found") location.reload();
  });
}
