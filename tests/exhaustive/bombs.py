"""Every order of going out before the fool's bomb, with every target and every recall."""

from itertools import permutations

from cardrules import GAMES
from cardrules.bakabakashika._cards import BLUE, DEER, NO_HAND, SHIKASHI, fronts_inward
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Board
from cardrules.bakabakashika.actions import Point, Scatter
from spec.asking import Action
from spec.bakabakashika.bomb import bomb_if_due
from spec.bakabakashika.tabletop import Tabletop
from tests.support.laws import Moment, checker

game = GAMES["bakabakashika"]
check_ranks = checker(game.name, "ranks-keep-order")
OPEN_TO_A_POINT = (DEER, BLUE, DEER, BLUE)


def in_the_library(options, out, target):
    """Who is out after the bomb, for each recall."""
    fool, seats = options.fool, range(options.players)
    hands = tuple(NO_HAND if seat in out else fronts_inward(OPEN_TO_A_POINT) for seat in seats)
    playing = tuple(seat for seat in seats if seat not in out)
    board = Board(options, fool, SHIKASHI, hands, (), out, ())
    now = Moment(game, states.Pointing(board, playing, states.Points(playing)))
    check_ranks(now := now.after(Point(fool, target)).after(Scatter(OPEN_TO_A_POINT, fool)))
    ends = {str(each): now.after(each) for each in game.legal_actions(now.state, fool)}
    for end in ends.values():
        check_ranks(end)
    return {recall: end.state.board.out for recall, end in (ends or {None: now}).items()}


def in_the_spec(options, out, target, recall):
    table = Tabletop(players=options.players, bomb=True, genius=options.genius, fool=options.fool)
    table.out = [*out, options.fool]
    table.tell = lambda *event, **details: None
    bomb = bomb_if_due(table, options.fool, target)
    assert (next(bomb, None) is None) == (recall is None)
    if recall:
        try:
            bomb.send(Action.read(recall))
        except StopIteration:
            return tuple(table.out)
    return tuple(table.out)


def check(options, before, target, after):
    back = [seat for seat in before if seat not in after]
    if target == options.genius:
        assert back == list(before)
    elif options.genius in before:
        assert back == [options.genius]
    else:
        assert len(back) == min(2, len(before))
    assert after.index(options.fool) == min(map(before.index, back), default=0)


def prove(players):
    """Up to six players with every genius and fool; beyond that, with seats 0 and 1 for them."""
    cases = 0
    for genius, fool in permutations(range(players), 2) if players <= 6 else [(0, 1)]:
        options = game.options(players=players, bomb=True, genius=genius, fool=fool, scramble=False)
        others = [seat for seat in range(players) if seat != fool]
        for out in (order for gone in range(players - 1) for order in permutations(others, gone)):
            for target in set(others) - set(out):
                for recall, after in in_the_library(options, out, target).items():
                    assert after == in_the_spec(options, out, target, recall)
                    check(options, out, target, after)
                    cases += 1
    return {"bombs": cases}
