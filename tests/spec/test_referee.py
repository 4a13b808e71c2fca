"""The spec, as someone who has installed it uses it."""

from itertools import product

import pytest

from cardrules import to_json
from cardrules_spec import RULEBOOKS, Referee


def test_it_takes_just_the_options_that_the_library_does(game):
    book = RULEBOOKS[game.name]
    taken = []
    for values in product(*book.options.values()):
        options = dict(zip(book.options, values, strict=True))
        try:
            book.table(**options)
        except ValueError:
            continue
        taken.append(tuple(options.items()))
    assert {*taken} == {tuple(to_json(each).items()) for each in game.rules.every_option}


@pytest.mark.parametrize(
    "options", [{"players": 1}, {"playrs": 3}, {"bomb": 1}, {"caller": 0}, {"genius": 0}]
)
def test_a_wrong_option_is_refused_by_its_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Referee(RULEBOOKS["bakabakashika"], **options)
