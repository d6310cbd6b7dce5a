// Looking on at one game.

import { pageData } from "./dom.js";
import { Link } from "./link.js";
import { Table } from "./table.js";

const { match } = pageData();
const table = new Table((message) => link.send(message));
table.open(match, null);

const link = new Link((message) => {
  table.receive(message);
  if (message.type === "welcome") link.send({ type: "follow", match });
});
