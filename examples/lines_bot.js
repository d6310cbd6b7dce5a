// A bot for any board game: it takes the move nearest the middle of the list.
// Try it with: crosstable play gravity "exec:node examples/lines_bot.js" random

const send = (message) => console.log(JSON.stringify(message));

async function main() {
  const { createInterface } = await import("node:readline");
  let view;
  send({ type: "hello", protocol: 1, name: "Middle" });
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "view") {
      view = message.view;
    } else if (message.type === "your_turn") {
      const move = view.legal_moves[Math.floor(view.legal_moves.length / 2)];
      send({ type: "request", turn: message.turn, request: { type: "move", move } });
    }
  }
}

main();
