// A trucker that carries one lot at a time to whoever in reach pays more for it.
// Try it with: crosstable play truckin "exec:node examples/lines_trucker.js" peddler

const send = (message) => console.log(JSON.stringify(message));

function choose(game, { choices, stops, lots, trucks }, seat) {
  if (choices.MacTruck) return choices.MacTruck.request;
  const truck = Object.values(trucks).find((each) => each.seat === seat);
  const lot = lots[truck.cargo[0]];
  const buys = (stop, goods, cost) =>
    game.stops[stop].kind === "consumer" &&
    game.stops[stop].accepts.includes(goods) &&
    stops[stop].quantity > 0 &&
    stops[stop].ratio > cost;
  const here = `RS${truck.stop}`;
  if (choices.buy && game.stops[here].kind === "gas_station" && truck.fuel < 80) return choices.buy.request;
  if (choices[truck.cargo[0]] && buys(here, lot.goods, lot.ratio)) return choices[truck.cargo[0]].request;
  const sellable = (stop) =>
    game.stops[stop].kind === "producer" &&
    stops[stop].quantity > 0 &&
    Object.keys(stops).some((buyer) => buys(buyer, game.stops[stop].goods, stops[stop].ratio));
  if (!lot && choices.buy && sellable(here)) return choices.buy.request;
  if (!choices.drive) return choices.pass.request;
  const wanted = (stop) => {
    if (truck.fuel < 80) return game.stops[stop].kind === "gas_station";
    return lot ? buys(stop, lot.goods, lot.ratio) : sellable(stop);
  };
  const distance = (number) => Math.abs(number - truck.stop);
  const nearest = choices.drive.stops.toSorted((one, other) => distance(one) - distance(other));
  const to_stop = nearest.find((number) => wanted(`RS${number}`)) ?? choices.drive.stops.at(-1);
  return { ...choices.drive.request, to_stop };
}

async function main() {
  const { createInterface } = await import("node:readline");
  let seat, game, view;
  send({ type: "hello", protocol: 1, name: "Courier" });
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "seated") {
      seat = message.seat;
    } else if (message.type === "view") {
      game = message.game ?? game;
      view = message.view;
    } else if (message.type === "your_turn") {
      send({ type: "request", turn: message.turn, request: choose(game, view, seat) });
    }
  }
}

main();
