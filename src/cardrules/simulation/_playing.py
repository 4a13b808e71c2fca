"""One game of a simulation. It follows from the plan and its number alone."""

import time
import traceback

from attrs import frozen

from cardrules._core.actions import Action, Position
from cardrules._core.errors import CardRulesError, message_of, quoted
from cardrules._core.randomness import generator, pick
from cardrules._core.values import Event, Options, Outcome
from cardrules._games import GAMES
from cardrules.bots import Bot
from cardrules.bots._names import Entrant, new_bot
from cardrules.records import Record, dumps


class BotError(CardRulesError):
    """A bot raised an exception, or chose something that is not legal."""

    record: Record  #: The game up to that moment.

    def __init__(self, message: str, record: Record) -> None:
        super().__init__(f"{message}\nThis is the game so far:\n\n{dumps(record)}")
        self.args = (message, record)
        self.record = record

    def __str__(self) -> str:
        return str(message_of(self))


@frozen
class GameResult:
    """One simulated game."""

    number: int  #: From 0.
    seating: tuple[int, ...]  #: For each seat, the index of its bot.
    outcome: Outcome | None  #: `None` if the step cap stopped it.
    steps: int
    first: int | None  #: The seat that acted first.
    last_move: str | None  #: The verb of the last step that a seat played.


@frozen
class Plan:
    options: Options
    bots: tuple[Entrant, ...]
    key: str
    max_steps: int
    position: Position | None = None

    @property
    def names(self) -> list[str]:
        return [bot if isinstance(bot, str) else _name_of(bot) for bot in self.bots]

    def play(self, number: int) -> tuple[GameResult, Record]:
        """Each deal is played once for each seat, with the bots moved round by one."""
        game, players = GAMES[self.options.game], self.options.players
        deal, moved = divmod(number, players)
        seating = tuple(
            min((seat - moved) % players, len(self.bots) - 1) for seat in range(players)
        )
        dice, races = generator(self.key, "chance", deal), generator(self.key, "races", deal)
        minds = [generator(self.key, "bot", number, seat) for seat in range(players)]
        bots: dict[int, Bot] = {}
        logs: list[list[tuple[Event, ...]]] = [[] for _ in seating]
        steps: list[Action] = []
        state, first, last_move = game.start(self.options), None, None

        def failed(seat: int, what: str) -> BotError:
            who = f"In game {number}, the bot {quoted(self.names[seating[seat]])} at seat {seat}"
            return BotError(f"{who} {what}", Record(self.options, tuple(steps)))

        while (turn := game.turn(state)).asks and len(steps) < self.max_steps:
            if turn.seats:
                seat = pick(races, turn.seats)
                view, legal = game.view(state, seat), game.legal_actions(state, seat)
                try:
                    if seat not in bots:
                        bots[seat] = new_bot(self.bots[seating[seat]])
                    action: Action = bots[seat].choose(view, tuple(logs[seat]), legal, minds[seat])
                except (Exception, SystemExit) as error:
                    trace = "".join(traceback.format_exception(error)[2:]).rstrip()
                    raise failed(seat, f"raised an exception:\n{trace}") from error
                if not isinstance(action, Action):
                    raise failed(seat, f"gave {quoted(action)}. It must give an item of `legal`.")
                if action not in legal:
                    raise failed(seat, f"chose '{action}', which is not one of its legal actions.")
                first, last_move = seat if first is None else first, action.verb
            elif self.position and not steps:
                action = self.position
            else:
                action = game.chance(state).sample(dice)
            step = game.step(state, action)
            state = step.state
            steps.append(action)
            for viewer, log in enumerate(logs):
                log.append(step.events(viewer))
        result = GameResult(number, seating, game.outcome(state), len(steps), first, last_move)
        return result, Record(self.options, tuple(steps))


def play_batch(plan: Plan, numbers: range) -> tuple[list[GameResult], float]:
    began = time.perf_counter()
    return [plan.play(number)[0] for number in numbers], time.perf_counter() - began


def _name_of(factory: object) -> str:
    return getattr(getattr(factory, "func", factory), "__name__", type(factory).__name__)
