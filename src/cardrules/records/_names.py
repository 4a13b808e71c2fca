"""Finding a seat from its player's name, wherever someone has typed one."""

import re
from collections.abc import Sequence
from typing import cast
from unicodedata import normalize

from cardrules._core.checks import one_of, within
from cardrules._core.errors import UsageError, quoted
from cardrules._core.language import Message
from cardrules._core.notation import UNSEEN, plain, word_or_number

_IN_QUOTES = re.compile('["“](.+)["”]')


def canonical_name(name: str) -> str:
    """Normalise a name's encoding and spacing, so that it can be compared between games."""
    return " ".join(normalize("NFKC", name.translate(UNSEEN)).split()) or name


def spelling(name: str) -> str:
    """Reduce a name to what must agree when it is typed: its letters, in no particular case."""
    return " ".join(plain(name).split())


def seat_called(typed: str, names: Sequence[str]) -> int | None:
    """Find the seat whose player has this name, if any. A name that two seats share is refused."""
    wanted = spelling(typed)
    seats = [seat for seat, name in enumerate(names) if spelling(name) == wanted]
    if len(seats) > 1:  # case may settle it, as between "Ann" and "ANN"
        exact = [seat for seat in seats if canonical_name(names[seat]) == canonical_name(typed)]
        seats = exact or seats
    if len(seats) > 1:
        raise UsageError(Message("Two seats are called {name}. Give a number.", name=quoted(typed)))
    return seats[0] if seats else None


def number_in(name: str) -> int | None:
    """Give the number that a name could be taken for."""
    word = word_or_number(spelling(name))
    return word if isinstance(word, int) else None


def player_meant(
    typed: str, seatings: Sequence[Sequence[str]], players: int, what: str | Message
) -> tuple[int, int]:
    """Find the game of a match, and the seat in it, that a name or a number stands for.

    `seatings` has each game's names. A number is a seat of the first game, which has `players`.
    Text in double quotes is always a name. `what` is the flag or the key, for an error.
    """
    by_canonical_name = {canonical_name(name): name for names in seatings for name in names}
    everyone = list(by_canonical_name.values())  # each player once
    number = number_in(typed)
    if number is not None and number < players:
        sitter = seatings[0][number] if seatings[0] else ""
        if number in map(number_in, everyone) and number_in(sitter) != number:
            raise UsageError(
                Message(
                    "{number} is a seat's number, and also the name of a player in another seat. "
                    "Give the player's name in double quotes, as in '\"{number}\"'.",
                    number=number,
                )
            )
        return 0, number
    found = seat_called(typed, everyone)
    if found is None and (in_quotes := _IN_QUOTES.fullmatch(typed.strip())):
        found = seat_called(in_quotes[1], everyone)
    if found is None:  # it is neither a player nor a seat, so one of these checks refuses it
        if everyone and number is None:
            one_of(Message("player"), typed, everyone)
        return 0, within(what, word_or_number(spelling(typed)), 0, players - 1)
    name = canonical_name(everyone[found])
    game = next(at for at, names in enumerate(seatings) if name in map(canonical_name, names))
    return game, cast(int, seat_called(name, seatings[game]))
