// The tables of the guide: the goods and the trucks, as the server describes them.

import { byId, dataTable, fill, html } from "../dom.js";
import { counted, dollars, iconOf, kindName } from "./values.js";

/** @param {import("./values.js").RoadGame} game */
export function fillGuide({ goods, truck_types: models, settings, time_unit: unit, rules }) {
  const goodsRows = Object.entries(goods).map(([name, { plural, kinds, price, fragility, lifetime }]) => {
    const risks = [fragility && "fragile", lifetime && `keeps ${lifetime.join(" to ")} moves`].filter(
      Boolean,
    );
    const care = html("small", { class: "soft" }, risks.join(", "));
    return [
      html("span", {}, `${iconOf(name)}\u00a0${plural}`, care),
      kinds.map(kindName).join(", "),
      dollars(price),
    ];
  });
  const truckRows = Object.entries(models).map(([name, model]) => [
    name.replace("Truck", ""),
    ...[model.max_dist, model.max_weight, model.tank, model.fuel_per_stop].map(String),
  ]);
  const stay = settings.alice_stay ? counted(settings.alice_stay, unit) : "set when the game begins";
  fill(byId("guide-rules"), `${rules} The longest stay is ${stay}.`);
  fill(
    byId("guide-tables"),
    dataTable(["Goods", "Also sold as", "Average price"], goodsRows, 2),
    dataTable(["Truck", "Longest move", "Carries", "Tank", "Fuel a stop"], truckRows, 1),
  );
}
