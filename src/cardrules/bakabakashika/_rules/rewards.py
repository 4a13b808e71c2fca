"""The next game: its titles, and the cards that they bring."""

from attrs import evolve

from cardrules.bakabakashika._cards import BLUE, DEER, Cards
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.board import seats_in
from cardrules.bakabakashika._rules.states import State


def next_game(over: State) -> Options:
    [fool] = seats_in(over.board)
    return evolve(over.board.options, genius=over.board.out[0], fool=fool)


def rewards(options: Options) -> dict[int, Cards]:
    """reward.cards"""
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
