"""Letting the library and the spec play a step whose words are lazy."""

from dataclasses import replace
from functools import cache

from cardrules import GAMES
from cardrules._core import turns
from cardrules_spec import RULEBOOKS, asking, general
from tests.proofs.lazy.values import Lazy


class _AnyWords:
    """A grammar of the spec, which also takes a step that is read already, and so may be lazy."""

    def __init__(self, grammar):
        self.grammar, self.answers = grammar, grammar.answers

    def read(self, step):
        return step if isinstance(step, asking.Action) else self.grammar.read(step)


LAZY_RULEBOOKS = {
    name: replace(book, grammar=_AnyWords(book.grammar)) for name, book in RULEBOOKS.items()
}


@cache
def read_step(name, text):
    """Give a step of a game as the library and the spec each read it."""
    return GAMES[name].parse(text), RULEBOOKS[name].grammar.read(text)


def take_lazy_cards_as_drawn():
    """Have both take it on trust that lazy cards which chance has drawn are some order of its bag.

    To match each to one in the bag would fork for every order. This changes the library and the
    spec, so only a process of the check's own may call it.
    """
    take_named, possible, can_draw = asking.take_named, general.possible, turns.can_draw

    def is_lazy(words):
        return any(type(each) is Lazy for each in words)

    def take_and_name(pile, name):
        if type(name) is not Lazy:
            return take_named(pile, name)
        pile[0].name = name
        return pile.pop(0)

    asking.take_named = take_and_name
    general.possible = lambda question, action: is_lazy(action.words) or possible(question, action)
    turns.can_draw = lambda chance, action: is_lazy(action.items) or can_draw(chance, action)
