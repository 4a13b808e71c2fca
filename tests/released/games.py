"""Seeded tables over all the options of the first release, told through its public names alone."""

import json
from collections import defaultdict
from itertools import permutations, product
from random import Random

from cardrules import GAMES, CardRulesError, Table, records, to_json
from cardrules.adapters import Encoding
from tests.released.surface import run

BOTH = (False, True)
GROUPS = {
    "babakobuta": [
        {"swap_steals_dream": steals, "secret_switch": secret}
        for steals, secret in product(BOTH, BOTH)
        for _ in range(12)
    ],
    **{
        f"bakabakashika-{players}": [
            {"players": players, "bomb": bomb, "genius": genius, "fool": fool}
            | {"one_winner_per_call": one_winner}
            for genius, fool in [(None, None), *permutations(range(players), 2)]
            for bomb, one_winner in product(BOTH, BOTH)
        ]
        for players in range(2, 9)
    },
}
STRAY_CHANCE = {
    "babakobuta": ["* first 0", "* blind brick", "* arrows 0 0 0 0 0 0 2"],
    "bakabakashika": ["* first 8", "* scatter 0 red red red red", "* draw 1 0 1 2 3 4"],
}


def transcripts(group):
    """By aspect, a line for each thing that was seen."""
    seen, game, every = defaultdict(list), GAMES[group.partition("-")[0]], GROUPS[group]
    for number, options in enumerate(every):
        # With many options to cover, only some of the games are long.
        moves = 250 if number % (len(every) // 8 + 1 | 1) == 0 or game.name == group else 24
        rng, seed = (
            Random(f"{group} {number}"),
            (number, f"種 {number}", b"%d" % number)[number % 3],
        )
        names = ["花子", 'a, "b" #c', *"cdefgh"][: options.get("players", 2)] * (number % 4 == 0)
        rigged = _rigged(options) if "players" in options and number % 5 < 3 else []
        table = Table(game, seed=seed, names=names, chance=rigged, **options)
        encoding = Encoding(table.options)
        seen["numbers"].append(f"{encoding.actions} {[(p.name, p.shape) for p in encoding.layout]}")
        for _ in range(moves):
            _look(table, encoding, rng, seen)
            if table.outcome and len(table.records) == 2:
                break
            table = table.next_game() if table.outcome else _move(table, rng, seen)
        seen["records"] += records.dumps(table.records).splitlines()
        if number < 2:
            seen["protocol"] += _engine(table.records[0])
            seen["replay"].append(
                run("replay", "-", "--json", typed=records.dumps(table.records))[1]
            )
    return seen


def _pick(rng, items):
    return items[int(rng.random() * len(items))]


def _rigged(options):
    """Hands that can be pointed at, since chance alone seldom leads to a bomb."""
    game, players = GAMES["bakabakashika"], options["players"]
    pile = list(game.chance(game.start(game.options(**options))).bag)
    blue, deer = (1, 2) if players <= 4 else (2, 3)
    given = {options["genius"]: ["blue"] * blue, options["fool"]: ["deer"] * deer}
    steps, dealt = [], []
    for seat in range(players):
        hand = list(given.get(seat, []))
        wanted = ["deer", "blue", "deer", "blue", "red"]
        for card in hand:
            wanted.remove(card if card in wanted else "red")
        for card in wanted:
            hand.append(pile.pop(pile.index(card) if card in pile else 0))
            dealt.append(hand[-1])
        if seat in given:
            hand.sort(key=lambda card: card != "deer")
            steps.append(f"* shuffle {seat} {' '.join(hand[at] for at in (0, 3, 1, 4, 2))}")
    return [f"* deal {' '.join(dealt + pile)}", *steps]


def _look(table, encoding, rng, seen):
    game, players = table.game, table.options.players
    viewer, seat = _pick(rng, [*range(players), None]), _pick(rng, range(players))
    view, legal = table.view(viewer), table.legal_actions(seat)
    shown = [table.moment, view, table.events(viewer), legal, table.default_action(seat)]
    if table.moment % 7 == 0:
        shown.append(game.reveal(table.state))
    seen["json"].append(json.dumps(to_json(shown)))
    seen["tensors"].append(encoding.tensor(view).hex())
    seen["numbers"].append(f"{[*map(encoding.number, legal)]} {encoding.payoffs(table.outcome)}")
    asked = [text for text in encoding.actions if text.startswith(str(table.turn.asks))]
    for text in (
        f"{seat} {_pick(rng, encoding.actions)}",
        f"{_pick(rng, table.turn.seats or [0])} {_pick(rng, asked or encoding.actions)}",
        _pick(rng, STRAY_CHANCE[game.name]),
    ):
        seen["refusals"].append(f"{text}: {_verdict(game.apply, table.state, game.parse(text))}")


def _verdict(play, *arguments, **keywords):
    try:
        play(*arguments, **keywords)
    except CardRulesError as error:
        return getattr(error, "clause", type(error).__name__)
    return "accepted"


def _move(table, rng, seen):
    view = table.game.reveal(table.state)
    waiting = [seat for seat in getattr(view, "waiting", ()) if not table.held(seat)]
    if waiting and view.targets and rng.random() < 0.5:
        seat, target = _pick(rng, waiting), _pick(rng, view.targets)
        return table.play(seat, "no-point" if seat == target else f"point {target}")
    seats = [seat for seat in table.turn.seats if seat != getattr(table.options, "fool", None)]
    if table.turn.asks == "point":
        # A seat that has been caught spoils no other hand by going out.
        caught = [seat for seat in seats if seat in view.owing and seat != view.options.genius]
        fool = [seat for seat in table.turn.seats if seat not in seats]
        seats = (fool if len(view.out) > min(2, len(view.hands) - 3) else []) or caught or seats
    seat = _pick(rng, seats if seats and rng.random() < 0.9 else table.turn.seats)
    legal = table.legal_actions(seat)
    good = [each for each in legal if _is_good(view, each, table.moment)]
    action = _pick(rng, good if good and rng.random() < 0.85 else legal)
    at = max(0, table.moment - _pick(rng, range(4)))
    seen["refusals"].append(f"{action} at {at}: {_verdict(table.play, seat, action, at=at)}")
    return table.play(seat, action)


def _is_good(view, action, steps):
    """Whether it leads toward the rarer rules."""
    hand = view.hands[action.seat]
    match action.verb:
        case "call":
            return (action.word == "shikashi") == (steps < 5)
        case "flip":
            return action.position in (0, 2) and hand.outward[action.position] != "deer"
        case "discard":
            return action.position == 4
        case "point":
            faces = [face == "deer" for face in view.hands[action.target].outward]
            return faces == [True, False] * 2 and action.target not in view.late
        case "set":
            picks = (action.one, action.other)
            return len({hand.outward[at] if isinstance(at, int) else at for at in picks}) == 1
    return action.verb in ("declare", "peek", "swap")


def _engine(record):
    start = {"op": "start", "game": record.game.name, "options": to_json(record.options)}
    steps = [{"op": "step", "step": str(step)} for step in record.steps[:20] for _ in range(2)]
    requests = (json.dumps({"id": at, **each}) for at, each in enumerate([start, *steps]))
    return run("engine", typed="\n".join(requests))[1].splitlines()
