// The baseline for hosting.py: a game of Bakabakashika's size on boardgame.io, with no real rules.
//   node boardgame_io.cjs serve PORT      node boardgame_io.cjs play PORT ROOMS MOVES
const { Server } = require("boardgame.io/server");
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");

const KINDS = ["blue", "deer", "red"];
const SEATS = [0, 1, 2, 3];
const hidden = (faces) => faces.map(() => null);

const game = {
  name: "cards",
  disableUndo: true,
  setup: () => ({
    hands: SEATS.map(() => ({
      inward: Array(5).fill("deer"),
      outward: [0, 1, 2, 3, 4].map((at) => KINDS[at % 3]),
    })),
    field: ["blue", "deer"],
    out: [],
    owing: [],
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    flip: {
      client: false,
      move: ({ G, playerID }, at) => {
        const hand = G.hands[playerID];
        [hand.inward[at], hand.outward[at]] = [hand.outward[at], hand.inward[at]];
      },
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    field: hidden(G.field),
    hands: G.hands.map(({ inward, outward }, seat) =>
      String(seat) === playerID ? { inward, outward: hidden(outward) } : { inward: hidden(inward), outward },
    ),
  }),
};

/** Each move waits until every seat has been told of the last. */
async function room(port, matchID, moves, ready) {
  let wake = () => {};
  const clients = [];
  const told = async (count) => {
    while (!clients.every((client) => client.getState()?._stateID >= count)) {
      await new Promise((resolve) => (wake = resolve));
    }
  };
  for (const seat of SEATS) {
    const multiplayer = SocketIO({
      server: `127.0.0.1:${port}`,
      socketOpts: { transports: ["websocket"], forceNew: true },
    });
    const client = Client({ game, numPlayers: 4, matchID, playerID: String(seat), multiplayer, debug: false });
    clients.push(client);
    client.subscribe(() => wake());
    client.start();
    await told(0);
  }
  await ready();
  for (let move = 0; move < moves; move++) {
    clients[move % 4].moves.flip(move % 5);
    await told(move + 1);
  }
}

async function play(port, rooms, moves) {
  let waiting = 0;
  const go = new Promise((resolve) => process.stdin.once("data", resolve));
  const ready = () => {
    if (++waiting === rooms) console.log("ready");
    return go;
  };
  const names = Array.from({ length: rooms }, (_, number) => `${process.pid}-${number}`);
  await Promise.all(names.map((name) => room(port, name, moves, ready)));
  console.log("done");
  process.exit();
}

const [role, ...numbers] = process.argv.slice(2);
const [port, rooms, moves] = numbers.map(Number);
if (role === "play") play(port, rooms, moves);
else Server({ games: [game], origins: [] }).app.server.listen(port, "127.0.0.1", () => console.log("ready"));
