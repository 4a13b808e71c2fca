"""Bakabakashika in sentences."""

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice, listed
from cardrules._core.values import Event
from cardrules._narration.games._words import Words
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import BLUE, DEER, RED, UMASHI, Card
from cardrules.bakabakashika._names import ending, name

_ANIMALS = {BLUE: Message("blue horse"), DEER: Message("deer"), RED: Message("red horse")}


def showing(face: Card | None, say: Voice) -> str:
    return "" if face is None else say(", which shows a {animal}", animal=_ANIMALS[face])


def _event(event: Event, say: Voice) -> str:
    who = say.subject(getattr(event, "seat", 0))
    match event:
        case events.Forfeited():
            return say("{who} forfeited.", who=who)
        case events.Arranged():
            return say("The game was set out in mid-play.")
        case events.Dealt():
            return say("Everyone was dealt five cards, and holds them deer inward.")
        case events.NewCaller(seat):
            return say("It is {whose} turn to call.", whose=say.whose(seat))
        case events.Called(_, word) if word is UMASHI:
            return say('{who} called "Umashi!": everyone flips a card.', who=who)
        case events.Called():
            return say('{who} called "Shikashi!": everyone trades a card with the field.', who=who)
        case events.Sealed(_, None):
            return say("{who} chose a card.", who=who)
        case events.Sealed(_, position):
            return say("{who} chose position {position}.", who=who, position=position)
        case events.Flipped(_, position, face):
            return say(
                "{who} flipped position {position}{showing}.",
                who=who,
                position=position,
                showing=showing(face, say),
            )
        case events.NoDeer():
            return say("{who} had no deer inward to discard.", who=who)
        case events.OwesShuffle():
            return say("{who} must deer-shuffle.", who=who)
        case events.Discarded(_, position, slot):
            return say(
                "{who} discarded position {position} to slot {slot}.",
                who=who,
                position=position,
                slot=slot,
            )
        case events.Pointed(_, target, verdict):
            result = say(_VERDICTS[verdict])
            return say(
                '{who} pointed at {target}: "Baka!" {result}',
                who=who,
                target=say.who(target),
                result=result,
            )
        case events.Retorted(_, pointer):
            return say(
                '{who} retorted to {pointer}: "Baka to itta yatsu ga baka!"',
                who=who,
                pointer=say.who(pointer),
            )
        case events.Declared():
            return say('{who} declared: "Bakabakashika!"', who=who)
        case events.Declined(_, question):
            return _declined(who, question, say)
        case events.WentOut():
            return say("{who} went out!", who=who)
        case events.Scattered(_, slots):
            return say("{who} scattered the hand to slots {slots}.", who=who, slots=listed(slots))
        case events.Bombed(_, _, (), rank):
            return say(
                "{who} set off the fool's bomb, brought nobody back in, and took place {place}.",
                who=who,
                place=rank + 1,
            )
        case events.Bombed(_, _, back, rank):
            return say(
                "{who} set off the fool's bomb, brought {back} back in, and took place {place}.",
                who=who,
                back=say.join(map(say.who, back)),
                place=rank + 1,
            )
        case events.Took(_, slot, face):
            return say(
                "{who} took slot {slot}{showing}.", who=who, slot=slot, showing=showing(face, say)
            )
        case events.Drew():
            return say("{who} drew a new hand from the field.", who=who)
        case events.Shuffled():
            return say("{who} deer-shuffled.", who=who)
    assert isinstance(event, events.Ended)
    return ending(event.outcome, say)


_VERDICTS = {
    "right": Message("Right: the hand read horse, deer, horse, deer."),
    "wrong": Message("Wrong!"),
    "late": Message("Too late."),
}


def _declined(who: str, question: str, say: Voice) -> str:
    if question == "point":
        return say("{who} pointed at nobody.", who=who)
    if question == "retort":
        return say("{who} let it go.", who=who)
    return say("{who} kept quiet.", who=who)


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


def _action(action: Action, say: Voice) -> str:
    match action:
        case actions.Call(_, word) if word is UMASHI:
            return say("Umashi: everyone flips")
        case actions.Call():
            return say("Shikashi: everyone trades")
        case actions.Flip(_, position):
            return say("Flip position {position}", position=position)
        case actions.Discard(_, position):
            return say("Discard position {position}", position=position)
        case actions.Point(_, target):
            return say("Point at {target}", target=say.who(target))
        case actions.Recall(_, one, other):
            two = say.join(map(say.who, (one, other)))
            return say("Bring back {two}", two=two)
        case actions.Take(_, slot):
            return say("Take slot {slot}", slot=slot)
    return say(_LABELS[action.verb])


def _is_minor(event: Event) -> bool:
    if isinstance(event, events.Declined):
        return str(event.question) != "retort"
    return isinstance(event, events.Sealed)


WORDS = Words(
    credit=Message("A game for two to eight, by Tokujiro Shoten."),
    primer=Message(
        "Every card has a deer on its front, and a deer or a horse (blue or red) on "
        "its back. You see one side of your hand, and the others see the other. The "
        "caller makes everyone flip a card or trade one. Go out by making your own "
        "side read horse, deer, horse, deer, deer when you are not the caller, or by "
        "pointing at a hand of four that reads horse, deer, horse, deer. Point "
        "wrongly, and your target can go out instead. The last one in is the fool."
    ),
    options={
        "players": Message("Players"),
        "bomb": Message("The fool's bomb, from the second game on"),
        "genius": Message("The seat of the last game's genius"),
        "fool": Message("The seat of the last game's fool"),
        "one_winner_per_call": Message("Only one right point in each call"),
        "scramble": Message("Point, take and declare all at once"),
        "caller_may_misdeclare": Message("The caller may declare without the pattern"),
    },
    prompts={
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
    },
    card=name,
    event=_event,
    action=_action,
    pauses_at=(events.NewCaller,),
    is_minor=_is_minor,
)
