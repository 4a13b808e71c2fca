"""The scores of a seat's legal moves, and the review of its choices in a recorded game."""

from collections.abc import Iterator, Sequence
from random import Random

from cardrules._core.actions import PlayerAction
from cardrules._core.checks import SEAT, expect, within
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.knowledge import CheckedKnowledge, Knowledge
from cardrules._core.language import Message
from cardrules._core.values import View
from cardrules._games import find_game
from cardrules.bots._arguments import checked_knowledge, checked_legal, tactics_for
from cardrules.bots.games import tactics_of
from cardrules.bots.games._tactics import AnyTactics, Choice
from cardrules.records import Record, SeatRecord
from cardrules.records._seat_record import playable

#: A smaller loss is within the error of the estimates.
_NOTABLE_COST = 0.03
#: Scores are rounded to this many places, so that ties fall alike on every machine.
_PLACES = 6


def move_scores(view: View, log: Log, legal: Sequence[PlayerAction]) -> dict[PlayerAction, float]:
    """The score from 0 to 1 that each of a seat's legal actions may expect, the best first.

    They are estimates, from what the seat knows and nothing else, and the same every time.
    """
    tactics = tactics_for(view, log, checked_legal(legal))
    tracker = checked_knowledge(view, log)
    tracker.check()
    game = find_game(view.options.game)
    state = tracker.state(Random(0))  # any state that fits the log looks the same to this seat
    all_legal = game.legal_actions(state, legal[0].seat)
    if game.view(state, view.seat) != view or not set(legal) <= set(all_legal):
        raise UsageError("The view, the log and the legal actions are not of one moment.")
    scores = best_first(tactics, view, tracker.knowledge, all_legal)
    return {action: score for action, score in scores.items() if action in legal}


def best_first(
    tactics: AnyTactics,
    view: View,
    knowledge: Knowledge,
    legal: Sequence[PlayerAction],
    budget: int | None = None,
) -> dict[PlayerAction, float]:
    """Score each legal move, the best first. `budget` caps the positions that are valued."""
    if budget is None:
        scores = tactics.scores(view, knowledge, legal)
    elif tactics.scores_within:
        scores = tactics.scores_within(view, knowledge, legal, budget)
    else:
        raise UsageError(f"simulations can do nothing in {view.options.game}, so leave it out.")
    rounded = [round(each, _PLACES) for each in scores]
    return dict(sorted(zip(legal, rounded, strict=True), key=lambda each: -each[1]))


def choices(record: Record, seat: int) -> Iterator[Choice]:
    """Go through a record, and score each move in which the seat had a choice.

    Each is judged by what the seat knew then, and never by what followed.
    """
    game = find_game(record.game)
    tracker = CheckedKnowledge(game.rules, game.knowledge, record.options, seat)
    state = game.start(record.options)
    for number, (action, step) in enumerate(zip(record.steps, record.replay(), strict=True), 1):
        legal = game.legal_actions(state, seat)
        if isinstance(action, PlayerAction) and action.seat == seat and len(legal) > 1:
            view = game.view(state, seat)
            scores = best_first(tactics_of(game), view, tracker.knowledge, legal)
            best = next(iter(scores))
            yield Choice(number, view, action, scores[action], best, scores[best])
        tracker.observe(step.events(seat))
        state = step.state


def review(record: Record | SeatRecord, seat: int | None = None) -> list[Choice]:
    """Each choice that a seat made, beside the best by what it knew then. A `SeatRecord` has its
    own seat.
    """
    expect(record, Record | SeatRecord, "a Record or a SeatRecord")
    if isinstance(record, SeatRecord):
        if seat not in (None, record.seat):
            raise UsageError(
                Message("This record holds only what seat {seat} saw.", seat=record.seat)
            )
        seat = record.seat
    return list(choices(playable(record), within(SEAT, seat, 0, record.options.players - 1)))


def costliest(made: list[Choice], most: int) -> list[Choice]:
    """Pick at most so many choices that cost a notable amount, the costliest first."""
    notable = (choice for choice in made if round(choice.cost, _PLACES) >= _NOTABLE_COST)
    return sorted(notable, key=lambda choice: -choice.cost)[:most]
