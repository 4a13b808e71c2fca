"""Bringing the spec to any state of the library, and describing all that it then holds."""

from cardrules import to_json
from cardrules.bakabakashika._cards import DEER, SHIKASHI, backs
from cardrules.bakabakashika._rules import states
from cardrules_spec import RULEBOOKS, Referee
from cardrules_spec.asking import Action, Question
from cardrules_spec.bakabakashika import play_calls
from cardrules_spec.bakabakashika.tabletop import Card, Pointing, Tabletop
from tests.proofs.frames import paused

_SET_UP = (states.ShufflingRewards, states.ChoosingFirst)
_BAKA = ("deer", "blue", "deer", "blue")


def referees_at(state, front_inward, rulebook=RULEBOOKS["bakabakashika"]):
    """Yield a referee for each game of the spec that a state stands for: one, or rarely two.

    The library does not keep whether a seat that is scattering its cards declared or retorted. Nor
    does it keep which way round a deer card or a field card lies, so `front_inward` says.
    """
    ways_out = [None]
    if isinstance(state, states.Scattering) and state.caught is None:
        by_race = {states.Declaring: ["declare"], states.Pointing: ["retort"]}
        ways_out = by_race.get(type(state.race), ["declare", "retort"])
    return (_referee_at(state, way_out, front_inward, rulebook) for way_out in ways_out)


def _referee_at(state, way_out, front_inward, rulebook):
    """Make a referee whose game waits at a state's question, with that state's table.

    It is played there on dummy cards. `frames` explains how we know that this makes no difference.
    """
    referee = Referee(rulebook, **to_json(state.options))
    if isinstance(state, states.Dealing):
        return referee
    table, question = referee.table, referee.question
    table.tell = lambda kind, **details: None  # on the way, for speed
    if isinstance(state, _SET_UP):
        _send(referee, None, "deal", *question.bag)
        while len(table.owing) > len(state.board.owing):
            question = referee.question
            _send(referee, None, "shuffle", question.whose, *question.bag)
    else:
        _into_the_call(referee, state, front_inward)
    if state.race:
        _into_the_interruption(referee, state, way_out)
    del table.tell
    _lay(table, state, front_inward)
    question = referee.question
    if question.asks in ("shuffle", "scatter"):  # the bag was made of the dummy cards
        question.bag[:] = [card.name for card in table.hands[question.whose]]
        question.count = len(question.bag)
    table.played = 1
    return referee


def _send(referee, seat, verb, *words):
    referee.question = referee.game.send(Action(seat, verb, words))


def _into_the_call(referee, state, front_inward):
    table, board = referee.table, state.board
    _lay(table, state, front_inward)
    table.sealed, table.pointing = {}, Pointing()
    referee.game = play_calls(table)
    referee.question = next(referee.game)
    if isinstance(state, states.Calling):
        return
    if isinstance(state, states.Sealing):
        table.sealed = _sealed(state)
        _send(referee, board.caller, "call", board.call)
        return
    # Everyone has a hand of deer and has sealed its choice, so the call runs on to its first race.
    table.out, table.owing = [], set()
    table.hands = [[Card("deer") for _ in range(5)] for _ in table.seats]
    table.sealed = dict.fromkeys(table.seats, 0)
    _send(referee, board.caller, "call", board.call)
    race = state.race or state
    if board.call is SHIKASHI and not isinstance(race, states.Pointing | states.Scrambling):
        _past_the_first_race(referee, state, front_inward)


def _past_the_first_race(referee, state, front_inward):
    """Have the last seat decline, so that the spec asks for whatever its table still needs."""
    table = referee.table
    if state.race:  # nothing is owed on the way to a declaring race
        for hand in table.hands:
            hand.append(Card("deer"))
    else:
        _lay(table, state, front_inward)
    table.race.seats[:] = [0]
    _send(referee, 0, f"no-{'declare' if table.scramble else 'point'}")


def _into_the_interruption(referee, state, way_out):
    """Play the steps that stop a race for a shuffle, a retort, a scatter or a recall."""
    table, board = referee.table, state.board
    match state:
        case states.CallerShuffling():
            _send(referee, board.caller, "declare")
        case states.Retorting(seats=[target]):
            _send(referee, state.pointer, "point", target)
        case states.Scattering(holder=seat) if way_out == "declare":
            table.caller = None
            _send(referee, seat, "declare")
        case states.Scattering(holder=seat) if way_out == "retort":
            _send(referee, (seat + 1) % table.players, "point", seat)
            _send(referee, seat, "retort")
        case states.Scattering(holder=seat, caught=target):
            _point_rightly(referee, seat, target)
        case states.Recalling(seats=[fool]):
            spare = next(seat for seat in table.seats if seat not in (fool, table.genius))
            _point_rightly(referee, fool, spare)
            table.out = list(board.out)
            _send(referee, None, "scatter", fool, *referee.question.bag)


def _point_rightly(referee, seat, target):
    referee.table.hands[target][:] = map(Card, _BAKA)
    _send(referee, seat, "point", target)


def _sealed(state):
    sealed = state.sealed if isinstance(state, states.Sealing) else ()
    return {seat: position for seat, position in enumerate(sealed) if position is not None}


def _lay(table, state, front_inward):
    """Lay a state over a table. Lists that the paused game may hold are changed in place."""
    board, race = state.board, state.race or state
    table.dealt, table.caller, table.last_call = True, board.caller, board.call
    table.out, table.owing, table.sealed = list(board.out), set(board.owing), _sealed(state)
    for cards, hand in zip(table.hands, board.hands, strict=True):
        cards[:] = [
            Card(back, (inward == DEER) & ((back != DEER) | front_inward(back)))
            for back, inward in zip(backs(hand), hand.inward, strict=True)
        ]
    field = enumerate(board.field)
    table.slots = {slot: Card(card, front_inward(card)) for slot, card in field if card}
    if table.race and isinstance(race, states.Race):
        table.race.seats[:] = race.seats
    table.pointing = Pointing()
    if points := getattr(race, "points", None):
        # A seat that a bomb has brought back is in again, but has no hand yet.
        gone = {
            seat for seat in points.targets if seat in board.out or not board.hands[seat].inward
        }
        table.pointing = Pointing(
            list(points.targets),
            set(points.pointed_at),
            gone,
            points.someone_was_right,
            getattr(state, "pointer", None),
        )


def all_that_is_held(referee):
    """Describe a referee's table and its paused game, as plain data.

    It leaves out which way round a deer card or a field card lies, since the library does not keep
    that. Here and in `_lay`, `&` and `|` stand for `and` and `or`, which would fork on lazy values.
    """
    table = referee.table
    held = dict(vars(table), played=table.played > 0, heard=None, race=None)
    held["hands"] = [
        [(card.name, (card.name == "deer") | card.front_inward) for card in hand]
        for hand in table.hands
    ]
    held["slots"] = {slot: card.name for slot, card in table.slots.items()}
    held["pointing"] = vars(table.pointing)
    hands = {id(hand): f"hand {seat}" for seat, hand in enumerate(table.hands)}

    def name_of(value):
        match value:
            case Tabletop():
                return "the table"
            case Question() if value is table.race:
                return ["the race", value.kind, value.asks, value.seats, value.verbs]
        return hands.get(id(value))

    return {"table": held, "race": name_of(table.race), "game": paused(referee.game, name_of)}
