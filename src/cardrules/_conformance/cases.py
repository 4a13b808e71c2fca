"""The fixed cases. Each is plain JSON, so that it can be used without Python."""

from collections.abc import Iterator
from functools import cache

from cardrules._conformance.observation import Json
from cardrules._core.actions import Action, ChanceAction, Position
from cardrules._core.errors import IllegalAction
from cardrules._core.randomness import generator, pick
from cardrules._core.values import State, TurnKind, later_options
from cardrules._core.wire import to_json
from cardrules._games import find_game
from cardrules._parts.steering import variant
from cardrules._parts.whole_game import AnyGame
from cardrules.records import Record

_MOST_VISITS, _DEEPEST = 150, 6
_PAIR_LENGTH = 30


@cache
def fixed_cases(name: str) -> list[Json]:
    game = find_game(name)
    examples = list(_examples(game))
    return [*examples, *_counts(game, examples), *_pairs(game, examples)]


def record_of(case: Json, key: str = "steps") -> Record:
    game = find_game(case["game"])
    return Record(game.options(**case["options"]), tuple(map(game.parse, case[key])))


def _examples(game: AnyGame) -> Iterator[Json]:
    for clause in game.rulebook.clauses.values():
        for number, example in enumerate(clause["examples"], 1):
            case = {
                "kind": "example",
                "name": f"{clause['id']}, example {number}",
                "game": game.name,
                "clause": clause["id"],
                **example,
                "options": to_json(game.options(**example["options"])),
            }
            if long_way := case.pop("long way"):
                yield case | {"steps": [*long_way, *case["steps"][1:]]}
                case["name"] += ", from its position"
            yield case


def needs(case: Json) -> set[str]:
    """The later options and referee's steps that an engine must claim to be given this case."""
    game = find_game(case["game"])
    steps = [*case["steps"], *(fact["step"] for fact in case.get("facts", ()) if "step" in fact)]
    later: set[str] = later_options(game.options()).keys() & case["options"].keys()
    return later | {step.split()[1] for step in steps} & game.rules.notation.referees.keys()


def _from(example: Json, kind: str, name: str) -> Json:
    shared = {key: example[key] for key in ("game", "clause", "options", "steps")}
    return {"kind": kind, "name": f"{name} from {example['name']}", **shared}


def _counts(game: AnyGame, examples: list[Json]) -> Iterator[Json]:
    """From one example for each question under each set of options."""
    done = set()
    for example in examples:
        state = record_of(example).last_state()
        turn = game.turn(state)
        if turn.seats and (kind := (state.options, turn.asks, *sorted(needs(example)))) not in done:
            done.add(kind)
            layer = [state]
            counts: list[int] = []
            while 0 < len(layer) <= _MOST_VISITS and len(counts) < _DEEPEST:
                layer = [game.apply(node, each) for node in layer for each in _legal(game, node)]
                counts.append(len(layer))
            yield _from(example, "count", "nodes") | {"counts": counts}


def _legal(game: AnyGame, state: State) -> list[Action]:
    return [each for seat in game.turn(state).seats for each in game.legal_actions(state, seat)]


def _pairs(game: AnyGame, examples: list[Json]) -> Iterator[Json]:
    """Each example is played on, and then given a twin that differs in one hidden step."""
    for example in examples:
        rng, record = generator("pair", example["name"]), record_of(example)
        aim, steps, state = (
            pick(rng, game.steering.aims),
            list(record.steps),
            record.last_state(),
        )
        while len(steps) < _PAIR_LENGTH and game.outcome(state) is None:
            steps.append(aim.step(game, state, rng))
            state = game.apply(state, steps[-1])
        record = Record(record.options, tuple(steps))
        states = [game.start(record.options), *(step.state for step in record.replay())]
        hidden = [
            at
            for at, action in enumerate(steps)
            if isinstance(action, ChanceAction | Position)
            or game.turn(states[at]).kind is TurnKind.SEALED
        ]
        twins = []
        for at in (pick(rng, hidden) for _ in range(5)):
            other = [*steps[:at], variant(game, states[at], steps[at], rng), *steps[at + 1 :]]
            seat = pick(rng, [*range(record.options.players), None])
            if other != steps and (length := _alike_for(game, states, steps, other, seat)) > at:
                twins.append((length - at, seat, steps[:length], other[:length]))
        if twins:
            _, seat, one, other = max(twins, key=lambda twin: twin[0])
            more = {"steps": to_json(one), "twin": to_json(other), "seat": seat}
            yield _from(example, "pair", "secrets") | more


def _alike_for(
    game: AnyGame, states: list[State], steps: list[Action], other: list[Action], seat: int | None
) -> int:
    """For how many steps the seat cannot tell two games apart."""
    twin = states[0]
    for at, action in enumerate(other):
        try:
            step = game.step(twin, action)
        except IllegalAction:
            return at
        if step.events(seat) != game.step(states[at], steps[at]).events(seat):
            return at
        twin = step.state
    return len(other)
