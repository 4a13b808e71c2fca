"""The situations that the walks look for. Each is a short text, and one step meets many.

They are built on the clauses that take effect, which the spec decides:

- each clause, by player count, by the options that are on, and by each of the game's counts;
- each pair of clauses within one call or day, in order;
- each pair of parts that one seat plays within it, such as to retort and then to come back;
- each such pair of lasting parts again, for each sort of race and what follows it;
- each lasting part that a seat played in an earlier one, and then each part and each clause;
- each word of each step, and each plain value of each event;
- the length of the game, in powers of two.
"""

from collections.abc import Iterable

from cardrules._core.actions import Action, PlayerAction, words_in
from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json, to_json
from cardrules._core.phase import Step
from cardrules._core.values import Options, State, has_titles
from cardrules_spec import RULEBOOKS, Referee
from tests.tools.tours.counts import COUNTS

_SEATS = ("seat", "target", "pointer", "back")  # the fields of an event that name seats
# The types of event whose effect on a seat may show only calls or days later.
_LASTING = {"pointed", "retorted", "declared", "bombed", "no-deer"}
_LASTING |= {"swapped", "switched", "turned-outward"}


class Situations:
    """Follows one game, and names the situations that each of its steps meets."""

    def __init__(self, game: AnyGame, options: Options) -> None:
        self.game = game
        self.players = options.players
        self.rounds = 0
        plain = to_json(options)
        self.referee = Referee(RULEBOOKS[game.name], **plain)
        self.on = [name for name, value in plain.items() if value is True]
        if has_titles(options):
            self.on.append("titles")
        self.clauses: set[str] = set()
        self.parts: set[tuple[object, str]] = set()
        self.earlier: set[tuple[object, str]] = set()

    def met(self, before: State, action: Action, step: Step[State]) -> set[str]:
        """Give the situations that the next step meets, and remember it for later ones."""
        game = self.game
        found = set()
        if game.position(before):
            self.rounds += 1
            self.earlier |= {
                (seat, f"earlier {part}")
                for seat, part in self.parts
                if part.split()[0] in _LASTING
            }
            self.clauses = set()
            roles = _roles(game, before).items()
            self.parts = {(seat, role) for role, seat in roles if seat is not None}
            found.add(f"about {2 ** self.rounds.bit_length() // 2} calls or days")
        self.referee.play(str(action))
        used = self.referee.took_effect
        events = to_json(step.events(None))
        for clause in used:
            found |= {f"{clause} with {self.players}", f"{clause} with {self.on}"}
            found |= {f"{earlier}, then {clause}" for earlier in self.clauses}
            found |= {f"{was}, then {clause}" for who, was in self.earlier if who == action.seat}
        self.clauses.update(used)
        phase = game.rules.phase(before)
        racing = f"{(phase.race or phase).asks}, before {game.turn(step.state).asks}"
        for event in events:
            pairs = self._parts(event)
            found |= pairs
            if event["type"] in _LASTING:  # each sort of race has its own code for it
                found |= {f"{pair} in {racing}" for pair in pairs if pair.split()[0] in _LASTING}
        counts = [f"{k} {v}" for k, v in COUNTS[game.name](before, action).items()]
        found |= {f"{clause} with {counts[0]}" for clause in used}
        found |= {f"{action.verb} with {count}" for count in counts}
        found.add(f"{counts[0]} of {self.players}")
        if isinstance(action, PlayerAction):
            found |= {f"{action.verb} by {action.seat}", f"{action.verb} {words_in(action)}"}
        return found.union(*map(self._values, events))

    def _values(self, event: Json) -> set[str]:
        """Name a situation for each plain value of an event."""
        kind = _kind(event)
        found = {f"{kind} {k} {v}" for k, v in event.items() if type(v) in (int, str, bool)}
        if kind in ("ended", "straw-counted"):
            found.add(f"{kind} {event}" if self.players == 2 else kind)
        return found

    def _parts(self, event: Json) -> set[str]:
        """Pair each part that a seat plays in an event with each that it has played before."""
        found: set[str] = set()
        for key in (key for key in _SEATS if key in event):
            value = event[key]
            part = f"{_kind(event)} {key}"
            seats = value if isinstance(value, list) else [value]
            for seat in seats:
                found |= {
                    f"{was}, then {part}" for who, was in self.parts | self.earlier if who == seat
                }
                self.parts.add((seat, part))
        return found


def reached(game: AnyGame, options: Options, actions: Iterable[Action]) -> set[str]:
    """Give every situation that a game meets."""
    state = game.start(options)
    situations = Situations(game, options)
    found = set[str]()
    for action in actions:
        step = game.step(state, action)
        found |= situations.met(state, action, step)
        state = step.state
    return found


def _kind(event: Json) -> str:
    return " ".join(str(event[key]) for key in ("type", "verdict", "question") if key in event)


def _roles(game, state):
    """Give the parts that seats play from the start of a call or a day."""
    if game.name == "babakobuta":
        return {"first": state.board.first}
    options = state.options
    return {"caller": state.board.caller, "genius": options.genius, "fool": options.fool}
