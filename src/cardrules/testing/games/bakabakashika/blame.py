"""Which clauses took effect in a step."""

from collections.abc import Iterator

from cardrules._core.actions import Action, question
from cardrules._core.language import Message
from cardrules._core.values import Event
from cardrules.bakabakashika import events
from cardrules.bakabakashika._cards import DEER, RED, SHIKASHI, backs
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Board, seats_in
from cardrules.bakabakashika._rules.perception import perceive
from cardrules.bakabakashika._rules.questions import ASKING_CLAUSES
from cardrules.bakabakashika._rules.states import State
from cardrules.testing.games._blame import Blame


def at_start(options: Options) -> list[str]:
    clauses = ["setup.deck", "cards.kinds"]
    return clauses if options.fool is None else ["reward.cards", *clauses]


def idle_options(options: Options, arranged: bool) -> Iterator[Message]:
    if options.players == 2 and (options.bomb or options.one_winner_per_call):
        yield Message(
            "{option} can do nothing with two players, since the first seat out ends the game.",
            option="bomb" if options.bomb else "one_winner_per_call",
        )
    if options.bomb and options.fool is None:
        yield Message("bomb can do nothing in a first game. Give genius and fool too.")
    if arranged and options.fool is not None and not options.bomb:
        yield Message("After a position, genius and fool can do nothing without bomb.")


def in_step(before: State, action: Action, after: State) -> list[str]:
    if action.verb == "forfeit":
        return ["end.forfeit"]
    if action.verb == "position":
        return [
            "position.at-rest",
            "position.sight",
            "position.lawful",
            "hand.sight",
            "end.no-limit",
        ]
    told = reversed([*perceive(before, action, after, None)])
    used = [clause for event in told for clause in _behind(event, before.board)]
    race = before.race or before
    goes_on = type(after.race or after)
    if isinstance(race, states.Pointing):
        owes = before is race and action.seat in race.board.owing
        if owes or (action.verb == "retort" and action.seat in race.seats):
            used.append("point.still-in")
    if isinstance(race, states.Scrambling):
        used += _scrambled(race, action, after)
    used.append(ASKING_CLAUSES[before.asks])
    if after.outcome:
        used += ["end.last-seat", "end.titles"]
    elif isinstance(race, states.Pointing | states.Taking) and goes_on is not type(race):
        used.append("shikashi.sequence")
    elif isinstance(race, states.Scrambling) and goes_on is not states.Scrambling:
        used.append("scramble.end")
    if isinstance(after, states.Recalling):
        used.insert(0, "bomb.trigger")
    return [*dict.fromkeys(used)]


def _scrambled(race: states.Scrambling, action: Action, after: State) -> Iterator[str]:
    if action.verb in ("take", "point"):
        yield f"scramble.{action.verb}"
    if action.verb == "point" and action.seat in race.board.owing:
        yield "point.still-in"
    if question(action) == "declare" or isinstance(after, states.Scattering):
        yield "scramble.finish"


def _behind(event: Event, board: Board) -> Iterator[str]:
    match event:
        case events.Dealt():
            yield from ("setup.deal", "hand.sight", "hand.order")
            if board.options.players < 8:
                yield "field.slots"
        case events.OwesShuffle() if board.caller is None:
            yield "reward.shuffle"
        case events.NewCaller():
            yield "setup.first-caller" if board.caller is None else "call.next-caller"
            yield "end.no-limit"
        case events.Flipped(seat, position):
            yield from ("umashi.flip", "hand.sight")
            if backs(board.hands[seat])[position] is DEER:
                yield "cards.deer-alike"
        case events.NoDeer():
            yield "shikashi.no-deer"
        case events.Discarded():
            yield from ("shikashi.discard", "field.slots")
        case events.Pointed(verdict="late"):
            yield "point.late"
        case events.Pointed(_, target, verdict):
            yield from ("point.pattern", f"point.{verdict}")
            if RED in board.hands[target].outward:
                yield "cards.red-is-a-horse"
        case events.Declared(seat):
            if seat == board.caller:
                yield "declare.not-the-caller"
            if seat == board.caller and board.options.caller_may_misdeclare:
                yield "declare.needs-pattern"
                return
            yield "declare.pattern"
            if RED in board.hands[seat].inward:
                yield "cards.red-is-a-horse"
        case events.Scattered():
            yield from ("out.scatter", "field.slots")
        case events.Bombed(fool, case):
            yield case
            if board.hands[fool].inward:  # this step is the scatter, and not a later recall
                yield "bomb.trigger"
        case events.Took():
            yield from ("shikashi.take", "hand.order", "hand.sight")
        case events.Drew():
            yield from ("bomb.return", "hand.order", "hand.sight")
        case events.Shuffled():
            yield from ("hand.deer-shuffle", "hand.sight")


def _ordering(state: State) -> Iterator[str]:
    board = state.board
    if board.caller is None or state.outcome:
        return
    if any(not board.hands[seat].inward for seat in seats_in(board)):
        yield "bomb.return"
    if state.asks in ("draw", "shuffle", "take", "declare", "call") and board.call is SHIKASHI:
        yield "scramble.end" if board.options.scramble else "shikashi.sequence"
    if state.asks in ("point", "scramble"):
        yield "point.still-in"


_FIELDS = {
    "caller": "call.next-caller setup.first-caller",
    "call": "call.choice",
    "hands": "hand.order umashi.flip shikashi.discard shikashi.take hand.deer-shuffle out.scatter",
    "field": "field.slots",
    "out": "end.titles bomb.one bomb.two bomb.three point.right point.wrong declare.pattern",
    "owing": "hand.deer-shuffle shikashi.no-deer point.right point.wrong out.scatter "
    "bomb.return reward.shuffle",
    "sealed": "call.together",
    "targets": "point.window",
    "late": "point.late",
    "pointer": "point.wrong",
    "waiting": "turn.interrupted",
}

BLAME: Blame[Options, State] = Blame(
    at_start,
    in_step,
    behind=lambda event, before: _behind(event, before.board),
    fields={name: clauses.split() for name, clauses in _FIELDS.items()},
    reads={"flipped": "hands", "took": "field", "ended": "out"},
    ordering=_ordering,
    round_event_type=events.Called,
    rounds="calls",
    idle_options=idle_options,
)
