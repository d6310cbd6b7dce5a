// The flat-out load of server.py on boardgame.io, with its default store in memory. Prints JSON.
// Usage: NODE_PATH=FOLDER/node_modules node boardgame-io.cjs PLAYERS SECONDS
process.env.NODE_ENV = "production";
const { fork } = require("node:child_process");
const { once } = require("node:events");

const SCRIPTS = ["402635718", "012345768"];
const WIN = /^(?:...)*(\w)\1\1|^.?.?(\w)..\2..\2|^(\w)...\3...\3|^..(\w).\4.\4/;

const classic = {
  name: "classic",
  setup: () => ({ board: "........." }),
  turn: { maxMoves: 1 },
  moves: {
    place({ G, playerID }, cell) {
      if (G.board[cell] !== ".") return "INVALID_MOVE";
      G.board = G.board.slice(0, cell) + "xo"[playerID] + G.board.slice(cell + 1);
    },
  },
  endIf({ G, ctx }) {
    if (WIN.test(G.board)) return { winner: ctx.currentPlayer };
    if (!G.board.includes(".")) return { draw: true };
  },
};

async function serve() {
  const server = require("boardgame.io/server").Server({ games: [classic], origins: [] });
  const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
  process.on("message", () => process.send({ cpu: process.cpuUsage(), bytes: process.memoryUsage.rss() }));
  process.on("disconnect", () => process.exit());
  process.send(appServer.address().port);
}

const next = (socket, name) => new Promise((resolve) => socket.once(name, resolve));

async function playUntil(end, table, pair, delays) {
  for (let game = 0; performance.now() < end; game++) {
    const match = `${table}/${game}`;
    for (const seat of [0, 1]) {
      pair[seat].emit("sync", match, `${seat}`, undefined, 2);
      await next(pair[seat], "sync");
    }
    for (const [turn, cell] of [...SCRIPTS[game % 2]].entries()) {
      const [playerID, sent] = [`${turn % 2}`, performance.now()];
      const move = { type: "MAKE_MOVE", payload: { type: "place", args: [Number(cell)], playerID } };
      pair[playerID].emit("update", move, turn, match, playerID);
      await Promise.all(pair.map((socket) => next(socket, "update")));
      delays.push(performance.now() - sent);
    }
  }
}

async function drive(players, seconds) {
  const server = fork(__filename, ["serve"], { stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const [port] = await once(server, "message");
  const usage = async () => server.send("usage") && (await once(server, "message"))[0];
  const dial = async () => {
    const options = { transports: ["websocket"], forceNew: true };
    const socket = require("socket.io-client")(`http://127.0.0.1:${port}/classic`, options);
    await next(socket, "connect");
    return socket;
  };
  const pairs = await Promise.all(Array.from({ length: players / 2 }, () => Promise.all([dial(), dial()])));
  const [before, began, delays] = [await usage(), performance.now(), []];
  await Promise.all(pairs.map((pair, table) => playUntil(began + seconds * 1000, table, pair, delays)));
  const [elapsed, after] = [performance.now() - began, await usage()];
  const spent = after.cpu.user + after.cpu.system - before.cpu.user - before.cpu.system;
  const sorted = Float64Array.from(delays).sort();
  const quantile = (share) => Math.round(sorted[Math.floor(sorted.length * share)] * 10) / 10;
  const figures = {
    version: require("boardgame.io/package.json").version,
    moves_per_second: Math.round((delays.length / elapsed) * 1000),
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
    cpu_us_per_move: Math.round(spent / delays.length),
    memory_mb: Math.round(after.bytes / 1e6),
  };
  console.log(JSON.stringify(figures));
  process.exit();
}

if (process.argv[2] === "serve") serve();
else drive(Number(process.argv[2]), Number(process.argv[3]));
