"""For mypy: a table that is given a game's package knows that game's types."""

from typing import assert_never, assert_type

from cardrules import Event, Table, View, babakobuta, bakabakashika, bots, from_json
from cardrules.babakobuta import events
from cardrules.rooms import Room

table = Table(bakabakashika, players=3)
assert_type(table.view(0).hands, tuple[bakabakashika.HandView, ...])
assert_type(table.play(0, "flip 0").undo().forfeit(1).next_game().options, bakabakashika.Options)
assert_type(bots.let_play(table, {}).legal_actions(0)[0], bakabakashika.actions.AnyAction)
assert_type(Table("babakobuta").view(0), View)
assert_type(Table.restore("").events(0), tuple[Event, ...])
assert_type(from_json(babakobuta, babakobuta.View, {}).pigs, tuple[int, ...])
room = Room(Table(babakobuta), 0).tick(1).leave(0, 2)
assert_type(room.table.view(0).pigs, tuple[int, ...])
assert_type(Room.restore("").table.view(0), View)

right = table.turn.asks == "flip"
misspelt = table.turn.asks == "flpi"  # type: ignore[comparison-overlap]
in_a_view = table.view(0).turn.asks == "peek"  # type: ignore[comparison-overlap]
pure = babakobuta.turn(table.state).asks == "flip"  # type: ignore[comparison-overlap]
others = table.view(0).pigs  # type: ignore[attr-defined]
mixed_up: Table[babakobuta.Types] = table  # type: ignore[assignment]
restored: Table[babakobuta.Types] = Table.restore("")


def every_event(table: Table[babakobuta.Types]) -> None:
    for event in table.events(0):
        match event:
            case events.WolvesLaid() | events.Dealt() | events.Arranged() | events.DayBegan():
                pass
            case events.Drew() | events.Reached() | events.DrewBlind() | events.Placed():
                pass
            case events.Opened() | events.Swapped() | events.Peeked() | events.TurnedOutward():
                pass
            case events.Switched() | events.WolfCame() | events.Attacked() | events.TookBack():
                pass
            case events.StrawCounted() | events.Forfeited() | events.Ended():
                pass
            case events.Declined():
                print(event.question == "point")  # type: ignore[comparison-overlap]
            case _:
                assert_never(event)


def one_missed(table: Table[bakabakashika.Types]) -> None:
    for event in table.events(0):
        if not isinstance(event, bakabakashika.events.Dealt):
            assert_never(event)  # type: ignore[arg-type]
