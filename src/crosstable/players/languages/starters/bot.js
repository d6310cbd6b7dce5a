// A Crosstable bot. Try it with: crosstable play classic bot.js random

// ---------- WRITE THIS FUNCTION ----------
// Return one of the legal moves. Whatever you log is kept beside the move.
//   turn.state       On a board, one character a cell, row by row: x, o or a dot. Otherwise an object.
//   turn.legalMoves  An array of strings.
//   turn.seat        0 for the first player, who is x on a board.
//   turn.seconds     For this move.
//   turn.view        All that your seat can see.
//   turn.game        The game's name, rules and size.
function chooseMove(turn) {
  return turn.legalMoves[randomBelow(turn.legalMoves.length)];
}

// ---------- The rest talks to Crosstable. You need not change it. ----------

let seed = Number(process.env.CROSSTABLE_SEED ?? Date.now()) >>> 0;

// Unlike Math.random, this repeats itself in a game with the same seed.
function randomBelow(count) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * count);
}

async function* readMessages() {
  let unfinished = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

async function main() {
  // Prints go to standard error, where they cannot spoil a message.
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const send = (message) => write(`${JSON.stringify(message)}\n`);
  let view, game;
  send({ type: "hello", protocol: 1 });
  for await (const message of readMessages()) {
    if (message.type === "view") {
      view = message.view;
      game = message.game ?? game;
    } else if (message.type === "your_turn") {
      const { seat, seconds } = message;
      const move = await chooseMove({ state: view.state, legalMoves: view.legal_moves, seat, seconds, view, game });
      send({ type: "request", turn: message.turn, request: { type: "move", move } });
    }
  }
}

main();
