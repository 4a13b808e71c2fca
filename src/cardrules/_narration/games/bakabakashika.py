"""Bakabakashika in sentences."""

from collections.abc import Sequence
from typing import ClassVar

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice, listed
from cardrules._core.values import Event
from cardrules._narration.games._words import Sentence, Words, subject_of
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import BLUE, DEER, RED, UMASHI, Card
from cardrules.bakabakashika._names import ending
from cardrules.bakabakashika._rules.views import View

_ANIMALS = {BLUE: Message("blue horse"), DEER: Message("deer"), RED: Message("red horse")}
_VERDICTS = {
    "right": Message("Right: the hand read horse, deer, horse, deer."),
    "wrong": Message("Wrong!"),
    "late": Message("Too late."),
}
#: By verb, the label of each step that needs no more words than these.
_LABELS = {
    "forfeit": Message("Forfeit"),
    "position": Message("Set out a position"),
    "no-point": Message("Do not point"),
    "retort": Message("Retort, and go out"),
    "no-retort": Message("Let it go"),
    "declare": Message('Declare "Bakabakashika!"'),
    "no-declare": Message("Keep quiet"),
    "deal": Message("Deal"),
    "first": Message("Pick the first caller"),
    "shuffle": Message("Deer-shuffle"),
    "scatter": Message("Scatter the hand"),
    "draw": Message("Draw a new hand"),
}


class BakabakashikaWords(Words[View]):
    credit = Message("A game for two to eight, by Tokujiro Shoten.")
    primer = Message(
        "Every card has a deer on its front, and a deer or a horse (blue or red) on "
        "its back. You see one side of your hand, and the others see the other. The "
        "caller makes everyone flip a card or trade one. Go out by making your own "
        "side read horse, deer, horse, deer, deer when you are not the caller, or by "
        "pointing at a hand of four that reads horse, deer, horse, deer. Point "
        "wrongly, and your target can go out instead. The last one in is the fool."
    )
    options: ClassVar = {
        "players": Message("Players"),
        "bomb": Message("The fool's bomb, from the second game on"),
        "genius": Message("The seat of the last game's genius"),
        "fool": Message("The seat of the last game's fool"),
        "one_winner_per_call": Message("Only one right point in each call"),
        "scramble": Message("Point, take and declare all at once"),
        "caller_may_misdeclare": Message("The caller may declare without the pattern"),
    }
    prompts: ClassVar = {
        "call": Message("You are the caller. Make your call."),
        "flip": Message("Choose a card to flip."),
        "discard": Message("Choose a deer to discard."),
        "point": Message("Does a hand read horse, deer, horse, deer from your left?"),
        "retort": Message("You were pointed at wrongly. Retort?"),
        "recall": Message("Choose two players to bring back."),
        "take": Message("Take a card from the field."),
        "declare": Message("Does your hand read horse, deer, horse, deer, deer?"),
        "scramble": Message(
            "Fill your hand, point if you see the pattern, and then declare or keep quiet."
        ),
    }
    pauses_at = (events.NewCaller,)

    def sentence(self, event: Event, say: Voice, *, for_element: bool = False) -> Sentence:
        """Word an event: as text, or for the table element, which needs no positions."""
        who = subject_of(event, say)
        match event:
            case events.Forfeited():
                return Sentence(say("{who} forfeited.", who=who))
            case events.Arranged():
                return Sentence(say("The game was set out in mid-play."))
            case events.Dealt():
                return Sentence(say("Everyone was dealt five cards, and holds them deer inward."))
            case events.NewCaller(seat):
                text = say("It is {whose} turn to call.", whose=say.whose(seat))
                return Sentence(text, opens=True)
            case events.Called(_, word) if word is UMASHI:
                return Sentence(say('{who} called "Umashi!": everyone flips a card.', who=who))
            case events.Called():
                text = say(
                    '{who} called "Shikashi!": everyone trades a card with the field.', who=who
                )
                return Sentence(text)
            case events.Sealed(_, None):
                return Sentence(say("{who} chose a card.", who=who))
            case events.Sealed(_, position):
                return Sentence(say("{who} chose position {position}.", who=who, position=position))
            case events.Flipped(_, position, face):
                if for_element:  # `element_log` says this once for all the flips
                    return Sentence(say("Everyone flipped a card."))
                text = say(
                    "{who} flipped position {position}{showing}.",
                    who=who,
                    position=position,
                    showing=_showing(face, say),
                )
                return Sentence(text)
            case events.NoDeer():
                text = say("{who} had no deer inward to discard.", who=who)
                return Sentence(text, clause="shikashi.no-deer")
            case events.OwesShuffle():
                text = say("{who} must deer-shuffle.", who=who)
                return Sentence(text, clause="hand.deer-shuffle")
            case events.Discarded(_, position, slot):
                if for_element:  # `element_log` has one sentence for several discards
                    return Sentence(say("{who} put a deer on the field.", who=who))
                text = say(
                    "{who} discarded position {position} to slot {slot}.",
                    who=who,
                    position=position,
                    slot=slot,
                )
                return Sentence(text)
            case events.Pointed(_, target, verdict):
                text = say(
                    '{who} pointed at {target}: "Baka!" {result}',
                    who=who,
                    target=say.who(target),
                    result=say(_VERDICTS[verdict]),
                )
                return Sentence(text, clause=f"point.{verdict}")
            case events.Retorted(_, pointer):
                text = say(
                    '{who} retorted to {pointer}: "Baka to itta yatsu ga baka!"',
                    who=who,
                    pointer=say.who(pointer),
                )
                return Sentence(text, clause="point.wrong")
            case events.Declared():
                text = say('{who} declared: "Bakabakashika!"', who=who)
                return Sentence(text, clause="declare.pattern")
            case events.Declined(_, "point"):
                return Sentence(say("{who} pointed at nobody.", who=who))
            case events.Declined(_, "retort"):
                return Sentence(say("{who} let it go.", who=who))
            case events.Declined():
                return Sentence(say("{who} kept quiet.", who=who))
            case events.WentOut():
                return Sentence(say("{who} went out!", who=who))
            case events.Scattered(_, slots):
                if for_element:
                    text = say("{who} put the whole hand on the field.", who=who)
                else:
                    text = say(
                        "{who} scattered the hand to slots {slots}.", who=who, slots=listed(slots)
                    )
                return Sentence(text, minor=True)
            case events.Bombed(_, clause, back, rank):
                if back:
                    text = say(
                        "{who} set off the fool's bomb, brought {back} back in, and took place "
                        "{place}.",
                        who=who,
                        back=say.join(map(say.who, back)),
                        place=rank + 1,
                    )
                else:
                    text = say(
                        "{who} set off the fool's bomb, brought nobody back in, and took place "
                        "{place}.",
                        who=who,
                        place=rank + 1,
                    )
                if for_element:
                    text = say("Last game's fool went out by pointing. ") + text
                return Sentence(text, clause=clause)
            case events.Took(seat, slot, face):
                if for_element and seat == say.you:  # one's own new card always shows a deer
                    face = None
                shows = _showing(face, say)
                if for_element:
                    text = say("{who} took a card{showing}.", who=who, showing=shows)
                else:
                    text = say(
                        "{who} took slot {slot}{showing}.", who=who, slot=slot, showing=shows
                    )
                return Sentence(text, [face] if face else [], minor=True)
            case events.Drew():
                return Sentence(say("{who} drew a new hand from the field.", who=who))
            case events.Shuffled():
                return Sentence(say("{who} deer-shuffled.", who=who))
        assert isinstance(event, events.Ended)
        return Sentence(ending(event.outcome, say))

    def element_log(self, step: Sequence[Event], say: Voice) -> list[Sentence]:
        """Tell all the flips in one sentence, or all the discards, and then the other events."""
        flips = [event for event in step if isinstance(event, events.Flipped)]
        discards = [event for event in step if isinstance(event, events.Discarded)]
        rest = [event for event in step if not isinstance(event, events.Flipped | events.Discarded)]
        if len(discards) > 1:
            together = Sentence(say("Each laid a deer on the field."))
            return [together, *super().element_log(rest, say)]
        # One flip's sentence speaks for them all.
        return super().element_log([*flips[:1], *discards, *rest], say)

    def action(self, action: Action, say: Voice, shown: View | None = None) -> str:
        """Label a move: as text, or for the table element if the view that is `shown` is given."""
        match action:
            case actions.Call(_, word) if word is UMASHI:
                return say("Umashi: everyone flips")
            case actions.Call():
                return say("Shikashi: everyone trades")
            case actions.Flip(_, position):
                if shown:
                    return say("Flip card {number} from the left", number=position + 1)
                return say("Flip position {position}", position=position)
            case actions.Discard(_, position):
                if shown:
                    return say("Discard card {number} from the left", number=position + 1)
                return say("Discard position {position}", position=position)
            case actions.Point(_, target):
                return say("Point at {target}", target=say.who(target))
            case actions.Recall(_, one, other):
                return say("Bring back {two}", two=say.join(map(say.who, (one, other))))
            case actions.Take(_, slot):
                if shown:
                    return say("Take a card from the field")
                return say("Take slot {slot}", slot=slot)
        return say(_LABELS[action.verb])

    def is_minor(self, event: Event) -> bool:
        """Say whether a story can skip this: a sealed choice, or declining all but a retort."""
        if isinstance(event, events.Declined):
            return str(event.question) != "retort"
        return isinstance(event, events.Sealed)


def _showing(face: Card | None, say: Voice) -> str:
    """Word the end of a sentence that says what a card shows, if the viewer can see it."""
    return "" if face is None else say(", which shows a {animal}", animal=_ANIMALS[face])


WORDS = BakabakashikaWords()
