"""Steps that are just wrong: one thing away from a step that could be played."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from cardrules._core.actions import Action
from cardrules._core.card_game import AnyGame
from cardrules._core.errors import NotationError
from cardrules._core.randomness import pick, shuffled
from cardrules._core.values import State
from cardrules.testing.games import scenarios_of

_MOST_TWICE_WRONG = 8
_FOR_A_STOPPED_RACE = 0.3  # the share of steps that answer it, where there is one


def near_misses(game: AnyGame, state: State, rng: Random, most: int | None = None) -> list[Action]:
    """List the near misses to try in a state: all, or at most so many. Some may prove legal."""
    kinds = (_answers, _misspelt, _by_others, _other_questions, _twice_wrong)
    if most is None:
        texts = [text for kind in kinds for text in kind(game, state, rng)]
    else:
        some = [*pick(rng, kinds)(game, state, rng)]
        texts = [pick(rng, some) for _ in range(most) if some]
    return [step for text in dict.fromkeys(texts) if (step := _well_formed(game, text))]


@lru_cache(2**14)
def _well_formed(game: AnyGame, text: str) -> Action | None:
    """Parse a step, or give `None` if the text is no step at all."""
    try:
        return game.parse(text)
    except NotationError:
        return None


def _playable_words(game: AnyGame, state: State, rng: Random) -> list[str]:
    """Choose a step that may be played now, or when a stopped race goes on, as words."""
    phase = game.rules.phase(state)
    if phase.race and phase.race.seats and rng.random() < _FOR_A_STOPPED_RACE:
        phase = phase.race
    if phase.seats:
        return str(pick(rng, game.legal_actions(phase, pick(rng, phase.seats)))).split()
    return str(game.chance(phase).sample(rng)).split() if phase.asks else []


def _answers(game: AnyGame, state: State, rng: Random) -> Iterator[str]:
    """Yield every answer by one seat that is asked, and by one that a stopped race awaits."""
    phase = game.rules.phase(state)
    for asked in (phase, phase.race):
        if asked and asked.seats:
            seat = pick(rng, asked.seats)
            yield from (f"{seat} {text}" for text in game.rules.answers(state, seat, asked.asks))


def _misspelt(game: AnyGame, state: State, rng: Random) -> Iterator[str]:
    """Yield a playable step with one word changed, lost or added."""
    words = _playable_words(game, state, rng)
    arguments = range(2, len(words))  # the indexes after the seat and the verb
    if not arguments:
        return
    # A deal is long, so only some of its words are changed.
    one_of_each_card = (words.index(word, 2) for word in words[2:] if not word.isdigit())
    for at in sorted({*arguments[:2], arguments[-1], pick(rng, arguments), *one_of_each_card}):
        for other in _neighbours(words[at], words[2:], game.rules.chance_items):
            yield " ".join((*words[:at], other, *words[at + 1 :]))
    yield " ".join(words[:-1])
    yield " ".join((*words, words[-1]))


def _neighbours(word: str, beside: Sequence[str], items: Sequence[object]) -> list[str]:
    """List the words to try in place of one: other cards, or numbers like it.

    `beside` has all the step's arguments, and `items` all that chance can draw in this game.
    """
    if not word.isdigit():
        return [str(item) for item in items if isinstance(item, str)]
    # An engine may read one digit only, or keep a number in a byte.
    near = (int(word) + by for by in (-1, 1, 2, 10, 256))
    return [*map(str, near), f"{word}0", f"1{word}", *filter(str.isdigit, beside[:6])]


def _by_others(game: AnyGame, state: State, rng: Random) -> Iterator[str]:
    """Yield a playable step as if from each seat, and from some that the game does not have."""
    if words := _playable_words(game, state, rng):
        seats = [*range(state.options.players + 1), f"{words[0]}0", f"1{words[0]}"]
        yield from (" ".join((str(seat), *words[1:])) for seat in seats)


def _twice_wrong(game: AnyGame, state: State, rng: Random) -> Iterator[str]:
    """Yield steps that may break two clauses, which must be refused under the first."""
    once_wrong = [*_answers(game, state, rng), *_misspelt(game, state, rng)]
    for text in shuffled(rng, once_wrong)[:_MOST_TWICE_WRONG]:
        who, *words = text.split()
        if who != "*":  # a player's step comes from any seat, even one that the game lacks
            yield " ".join((str(pick(rng, range(state.options.players + 1))), *words))
        elif len(words) > 2:  # a step of chance gets a word too many
            yield " ".join((who, *words, words[-1]))


def _other_questions(game: AnyGame, state: State, rng: Random) -> Iterator[str]:
    """Yield steps that answer each of the game's questions, whatever is being asked."""
    everyone = range(state.options.players)
    yield from scenarios_of(game).chances
    for question in game.rules.questions:
        answers = [*game.rules.answers(state, 0, question)]
        for seat in (pick(rng, game.turn(state).seats or everyone), pick(rng, everyone)):
            yield from (f"{seat} {pick(rng, answers)}", f"{seat} {answers[-1]}")
