"""Bakabakashika as its players speak of it. The table shows which cards moved."""

from collections.abc import Iterator, Sequence

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules._narration.games.bakabakashika import WORDS, showing
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._rules.views import View
from cardrules.rooms.games._stage import Line, Term

_CLAUSES = {
    events.NoDeer: "shikashi.no-deer",
    events.OwesShuffle: "hand.deer-shuffle",
    events.Retorted: "point.wrong",
    events.Declared: "declare.pattern",
}


def tell(told: Sequence[Event], say: Voice) -> Iterator[Line]:
    discarders = [event.seat for event in told if isinstance(event, events.Discarded)]
    if any(isinstance(event, events.Flipped) for event in told):
        yield Line(say("Everyone flipped a card."))
    if len(discarders) > 1:
        yield Line(say("Each laid a deer on the field."))
    elif discarders:
        yield Line(say("{who} put a deer on the field.", who=say.subject(discarders[0])))
    for event in told:
        if not (WORDS.is_minor(event) or isinstance(event, events.Flipped | events.Discarded)):
            yield _line(event, say)


def _line(event: Event, say: Voice) -> Line:
    match event:
        case events.Took(seat, _, face):
            news = None if seat == say.you else face  # one's own new card always shows a deer
            who = say.subject(seat)
            text = say("{who} took a card{showing}.", who=who, showing=showing(news, say))
            return Line(text, [news] if news else [], minor=True)
        case events.Scattered(seat):
            text = say("{who} put the whole hand on the field.", who=say.subject(seat))
            return Line(text, minor=True)
        case events.Bombed(_, clause):
            why = say("Last game's fool went out by pointing. ")
            return Line(why + WORDS.event(event, say), clause=clause)
        case events.Pointed(verdict=verdict):
            return Line(WORDS.event(event, say), clause=f"point.{verdict}")
    opens = isinstance(event, events.NewCaller)
    return Line(WORDS.event(event, say), clause=_CLAUSES.get(type(event)), opens=opens)


def label(view: View, move: Action, say: Voice) -> str:
    match move:
        case actions.Flip(_, position):
            return say("Flip card {number} from the left", number=position + 1)
        case actions.Discard(_, position):
            return say("Discard card {number} from the left", number=position + 1)
        case actions.Take():
            return say("Take a card from the field")
    return WORDS.action(move, say)


REFUSALS = {
    "shikashi.discard": Message("You can discard only a card that shows you a deer."),
    "point.late": Message("Too late: that hand is full again, or someone has pointed at it."),
    "shikashi.take": Message("That card has gone. Take another."),
}

TERMS = (
    Term(
        Message("Caller"),
        Message("Chooses Umashi or Shikashi for everyone, and cannot go out by declaring."),
        "call.choice",
    ),
    Term(Message("Umashi"), Message("Everyone turns one card over."), "umashi.flip"),
    Term(
        Message("Shikashi"),
        Message("Everyone puts a deer on the field, and races to take a card back."),
        "shikashi.discard",
    ),
    Term(
        Message("Pointing"),
        Message(
            "Catch a hand of four that reads horse, deer, horse, deer from your left, and you go "
            "out. If you are wrong, its holder may go out instead."
        ),
        "point.pattern",
    ),
    Term(
        Message("Declaring"),
        Message("Go out when your own side reads horse, deer, horse, deer, deer."),
        "declare.pattern",
    ),
    Term(
        Message("Deer shuffle"),
        Message("Your cards are mixed and turned so that you see five deer again."),
        "hand.deer-shuffle",
    ),
    Term(
        Message("Genius and fool"),
        Message("The first out and the last one in. Each gets special cards in the next game."),
        "reward.cards",
    ),
    Term(
        Message("Bomb"),
        Message(
            "An optional rule. If last game's fool goes out by pointing, players who were out "
            "come back in."
        ),
        "bomb.trigger",
    ),
)
