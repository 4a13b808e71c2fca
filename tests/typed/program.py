"""For mypy: a user's program that mixes bare tables with a game's own types."""

from collections.abc import Sequence
from random import Random

from cardrules import (
    GAMES,
    Event,
    Game,
    Narrator,
    PlayerAction,
    Table,
    Turn,
    TurnKind,
    View,
    babakobuta,
    bakabakashika,
    bots,
    records,
    simulation,
)


class Piggy:
    def choose(
        self,
        view: babakobuta.View,
        log: Sequence[tuple[Event, ...]],
        legal: Sequence[PlayerAction],
        rng: Random,
    ) -> PlayerAction:
        return legal[view.day % len(legal)]


def seen(table: Table) -> View:
    return table.view(0)


def asked(turn: Turn, question: str) -> bool:
    return turn.asks == question or turn == Turn(TurnKind.RACE, (), question)


def moved(table: Table) -> Table:
    action = table.legal_actions(0)[0]
    action = bots.create("random").choose(table.view(0), table.log(0), [action], Random())
    return table.play(0, action)


game: Game = GAMES["babakobuta"]
table = Table(game)
pigs: tuple[int, ...] = babakobuta.view(table.state, 0).pigs
guess = bots.Beliefs(table.options, 0).sample_state(Random())
secret: bool = babakobuta.apply(guess, table.history[0]).options.secret_switch
simulation.simulate(game, [Piggy], 1)
wrong: str = babakobuta.turn(table.state).seats  # type: ignore[assignment]

rooms: dict[str, Table] = {"deer": Table(bakabakashika, players=3)}
deer = Table(bakabakashika)
print(seen(deer), asked(deer.turn, "flip"), Narrator(deer.game).story(deer.events(0)))
deer = deer.play(0, "call umashi")
deer = Table.from_records(records.loads(records.dumps(deer.records)))
if isinstance(view := seen(deer), bakabakashika.View):
    print(view.hands, view.turn.asks == "flip")
