// What every wall does: it watches the page's tournament, and says how that stands.

import { byId, pageData, say } from "./dom.js";
import { Link, STANDSTILLS } from "./link.js";
import { fitPage } from "./page-turner.js";

/** @param {(message: import("./link.js").Message, status: string) => void} receive */
export function watch(receive) {
  const { tournament } = pageData();
  let status = "";
  const link = new Link((message) => {
    if (message.type === "welcome") link.send({ type: "watch", tournament });
    else if (message.type === "tournament") {
      status = message.status;
      say(byId("wall-status"), message.text);
      byId("crosstable-link").hidden = message.run === 0;
    } else if (message.type === "wall" && message.whole) byId("waiting").hidden = message.tables.length > 0;
    else if (message.type in STANDSTILLS) fitPage(); // The banner has come or gone.
    receive(message, status);
  });
  return link;
}
