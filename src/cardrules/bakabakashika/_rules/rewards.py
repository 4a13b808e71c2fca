"""The next game: its titles, and the cards that they bring."""

from attrs import evolve

from cardrules.bakabakashika._cards import BLUE, DEER, Cards
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.states import State


def next_game(over: State) -> Options:
    # The winner is the next game's genius, and the last seat is its fool.
    assert over.outcome is not None
    ranks, (genius, *tied) = over.outcome.ranks, over.outcome.winners
    if tied:  # after a forfeit
        return evolve(over.board.options, genius=None, fool=None)
    return evolve(over.board.options, genius=genius, fool=ranks.index(len(ranks) - 1))


def rewards(options: Options) -> dict[int, Cards]:
    """reward.cards"""
    # By seat, the cards that its title brings: blue horses for the genius, deer for the fool.
    if options.genius is None or options.fool is None:
        return {}
    blue, deer = (1, 2) if options.players <= 4 else (2, 3)
    return {options.genius: (BLUE,) * blue, options.fool: (DEER,) * deer}


def less_rewards(deck: Cards, options: Options) -> Cards:
    """reward.cards"""
    cards = list(deck)
    for reward in rewards(options).values():
        for card in reward:
            cards.remove(card)
    return tuple(cards)
