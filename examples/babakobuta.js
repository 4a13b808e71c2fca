// A Babakobuta engine that speaks the protocol of docs/conformance.md, at level 2 with all
// options. It needs Node 18 or later, and nothing else. To test it:
//
//   cardrules conform --game babakobuta -- node examples/babakobuta.js
//
// The game is a generator, so it reads in the order of the rules: it yields a question, and is
// resumed with the words of a legal answer. Comments name the clauses that the code carries out.
"use strict";

const readline = require("node:readline");

// cards.houses (in card order), cards.wolves, wolf.attack, open.house
const HOUSES = [
  "straw", "straw", "straw", "straw", "wood", "wood",
  "brick", "brick", "swap", "swap", "dream", "dream",
];
const WOLVES = ["youngest", "middle", "eldest", "rest", "rest", "rest", "typhoon"];
const ATTACK = { youngest: 1, middle: 2, eldest: 3 };
const STRENGTH = { straw: 1, wood: 2, brick: 3 };
const SEATS = [0, 1];

const other = (seat) => 1 - seat;
const inCardOrder = (cards) => [...cards].sort((a, b) => HOUSES.indexOf(a) - HOUSES.indexOf(b));
const twoOf = (items) => items.flatMap((a, i) => items.slice(i + 1).map((b) => `${a} ${b}`));
const remove = (items, item) => items.splice(items.indexOf(item), 1)[0];

// open.pair: the name of the pair, or null.
const pair = ([a, b]) => (a === b ? a : null);

// ---- Questions ----

// Ask a seat to choose one of `answers`. Any other answer to this question breaks `clause`.
function ask(seat, asks, answers, clause) {
  const legal = [...new Set(answers)].map((answer) => `${seat} ${answer}`);
  return { turn: { kind: "single", seats: [seat], asks }, legal, chance: null, clause };
}

// Ask chance to draw `count` items from `bag`.
function askChance(asks, bag, count, replace = false) {
  return { turn: { kind: "chance", seats: [], asks }, legal: [], chance: { bag, count, replace } };
}

// ---- The game ----

// setup.pigs, setup.wolves, setup.arrows, setup.first, and then the days. Returns the outcome.
function* game(options) {
  const players = SEATS.map(() => ({ pigs: 3, outward: [], inward: [], table: [] }));
  const names = (yield askChance("wolves", WOLVES, 7)).words;
  const arrows = (yield askChance("arrows", SEATS, 7, true)).words;
  const wolves = names.map((name, position) => ({ name, arrow: Number(arrows[position]) }));
  yield* deal(players);
  let first = Number((yield askChance("first", SEATS, 1)).words[0]);

  // The wolves at positions below `today` are face up.
  for (let today = 0; ; today++) {
    for (const seat of [first, other(first)]) yield* trade(players, seat); // trade.order
    for (const seat of [other(first), first]) yield* set(players, seat); // set.order
    const dreamer = yield* open(players, options);
    if (dreamer !== null) yield* dream(players, dreamer, wolves, today, options);

    const wolf = wolves[today]; // wolf.reveal
    if (wolf.name in ATTACK) attack(players, ATTACK[wolf.name]); // otherwise wolf.rest
    if (isOver(players, wolves.slice(0, today + 1))) return outcome(players);
    if (wolf.name === "typhoon") yield* deal(players); // wolf.typhoon
    else cleanUp(players);
    first = wolf.arrow; // cleanup.next-first
  }
}

// setup.deal
function* deal(players) {
  const { words: cards } = yield askChance("deal", HOUSES, 12);
  for (const player of players) {
    player.outward = cards.splice(0, 4);
    player.inward = cards.splice(0, 2);
    player.table = [];
  }
}

// trade.choice, trade.inward, hand.positions
function* trade(players, seat) {
  const { outward, inward } = players[other(seat)];
  const choices = [...outward.keys(), ...(inward.length > 0 ? ["blind"] : [])];
  const answers = choices.map((choice) => `draw ${choice}`);
  const [choice] = (yield ask(seat, "draw", answers, "trade.choice")).words;
  if (choice === "blind") {
    const [card] = (yield askChance("blind", inward, 1)).words;
    players[seat].inward.push(remove(inward, card));
  } else {
    players[seat].inward.push(...outward.splice(Number(choice), 1));
  }
}

// set.choice, hand.positions
function* set(players, seat) {
  const player = players[seat];
  const choices = [...inCardOrder(player.inward), ...player.outward.keys()];
  const answers = twoOf(choices).map((two) => `set ${two}`);
  const { words } = yield ask(seat, "set", answers, "set.choice");
  player.table = words.map((word) =>
    HOUSES.includes(word) ? remove(player.inward, word) : player.outward[Number(word)],
  );
  player.outward = player.outward.filter((_, position) => !words.includes(String(position)));
}

// open.pair, swap.effect, swap.keeps, swap.before-dream. Returns the dreamer, or null.
function* open(players, options) {
  const whoSet = (name) => SEATS.find((seat) => pair(players[seat].table) === name) ?? null;
  const swapper = whoSet("swap");
  const dreamer = whoSet("dream");
  if (swapper === null) return dreamer;
  const { verb } = yield ask(swapper, "swap", ["swap", "no-swap"], "swap.effect");
  if (verb === "no-swap") return dreamer;
  [players[0].table, players[1].table] = [players[1].table, players[0].table];
  return dreamer !== null && options.swap_steals_dream ? swapper : dreamer;
}

// dream.peek, dream.price, dream.switch. The option secret_switch changes only what the
// opponent sees, so below level 3 there is nothing to do for it.
function* dream(players, seat, wolves, today, options) {
  const faceDown = [...wolves.keys()].slice(today);
  if (faceDown.length < 2) return;
  const answers = [...twoOf(faceDown).map((two) => `peek ${two}`), "no-peek"];
  const peek = yield ask(seat, "peek", answers, "dream.peek");
  if (peek.verb === "peek" || options.dream_always_costs) {
    const player = players[seat];
    player.outward.push(...inCardOrder(player.inward));
    player.inward = [];
  }
  if (peek.verb === "no-peek") return;

  const [a, b] = peek.words.map(Number);
  const { verb } = yield ask(seat, "switch", ["switch", "no-switch"], "dream.switch");
  if (verb === "switch") [wolves[a], wolves[b]] = [wolves[b], wolves[a]];
}

// wolf.attack, open.house
function attack(players, points) {
  for (const player of players) {
    const strength = STRENGTH[pair(player.table)] ?? 0;
    player.pigs = Math.max(0, player.pigs - Math.max(0, points - strength));
  }
}

// cleanup.return
function cleanUp(players) {
  for (const player of players) {
    (pair(player.table) ? player.outward : player.inward).push(...player.table);
    player.table = [];
  }
}

// end.when
function isOver(players, faceUp) {
  const brothers = faceUp.filter((wolf) => wolf.name in ATTACK);
  return brothers.length === 3 || players.some((player) => player.pigs === 0);
}

// end.pigs, end.straw, end.draw
function outcome(players) {
  const pigs = players.map((player) => player.pigs);
  const straw = players.map(
    ({ outward, inward }) => [...outward, ...inward].filter((card) => card === "straw").length,
  );
  for (const [reason, [a, b]] of [["end.pigs", pigs], ["end.straw", straw]]) {
    if (a > b) return { ranks: [0, 1], winners: [0], reason };
    if (a < b) return { ranks: [1, 0], winners: [1], reason };
  }
  return { ranks: [0, 0], winners: [], reason: "end.draw" };
}

// ---- Taking turns ----

// chance.possible
function isPossible({ bag, count, replace }, items) {
  const left = bag.map(String);
  for (const item of items) {
    if (!left.includes(item)) return false;
    if (!replace) remove(left, item);
  }
  return items.length === count;
}

class Engine {
  constructor(options) {
    this.game = game(options);
    this.now = this.game.next(); // Its value is a question or, when done, the outcome.
  }

  // Play a step, or change nothing and return the id of the first clause that it breaks.
  // There are no races in this game, so turn.interrupted never applies.
  play(step) {
    if (this.now.done) return "turn.over";
    const { turn, legal, chance, clause } = this.now.value;
    const [actor, verb, ...words] = step.split(" ");
    if (actor !== (chance ? "*" : String(turn.seats[0]))) return "turn.not-yours";
    if (verb.replace(/^no-/, "") !== turn.asks) return "turn.wrong-step";
    if (chance && !isPossible(chance, words)) return "chance.possible";
    if (!chance && !legal.includes(step)) return clause;
    this.now = this.game.next({ verb, words });
    return null;
  }

  observe() {
    const { done, value } = this.now;
    if (!done) return { turn: value.turn, legal: value.legal, chance: value.chance, outcome: null };
    const turn = { kind: "over", seats: [], asks: null };
    return { turn, legal: [], chance: null, outcome: value };
  }
}

// ---- The protocol ----

let engine = null;

function answer(request) {
  switch (request.op) {
    case "hello":
      return { protocol: 2, name: "babakobuta.js", games: { babakobuta: { level: 2 } } };
    case "start":
      if (request.game !== "babakobuta") return { error: `unknown game: ${request.game}` };
      engine = new Engine(request.options);
      for (const step of request.steps) {
        const refused = engine.play(step);
        if (refused) return { error: `"${step}" breaks ${refused}` };
      }
      return engine.observe();
    case "step": {
      if (!engine) return { error: "no game has started" };
      const refused = engine.play(request.step);
      return refused ? { refused } : engine.observe();
    }
    default:
      return { error: `unknown op: ${request.op}` };
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
});
