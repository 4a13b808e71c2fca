"""Babakobuta in sentences."""

from collections.abc import Iterable

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules._narration.games._words import Words
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import ATTACK, REST, TYPHOON, Card, Wolf
from cardrules.babakobuta._names import ending, name


def _names(cards: Iterable[Card | Wolf | None], say: Voice) -> str:
    return say.join(name(card, say) for card in cards)


def _pick(position: int | None, card: Card | None, say: Voice) -> str:
    if position is None:
        return name(card, say)
    if card is None:
        return say("position {position}", position=position)
    return say("position {position} ({card})", position=position, card=name(card, say))


def _event(event: Event, say: Voice) -> str:
    who = say.subject(getattr(event, "seat", 0))
    match event:
        case events.Forfeited():
            return say("{who} forfeited.", who=who)
        case events.Arranged():
            return say("The game was set out in mid-play.")
        case events.WolvesLaid():
            return say("Seven wolf cards were laid face down.")
        case events.Dealt():
            return say("Each player was dealt six cards: four held outward, and two inward.")
        case events.DayBegan(day, first):
            return say("Day {day} began, with {first} first.", day=day, first=say.who(first))
        case events.Drew(seat, position, card):
            card_drawn = _pick(position, card, say)
            other = say.who(1 - seat)
            return say("{who} drew {card} from {other}.", who=who, card=card_drawn, other=other)
        case events.Reached():
            return say("{who} chose to draw blind.", who=who)
        case events.DrewBlind(seat, card):
            return say(
                "{who} drew blind from {other}, and got {card}.",
                who=who,
                other=say.who(1 - seat),
                card=name(card, say),
            )
        case events.Placed(_, cards):
            two = say.join(_pick(each.position, each.card, say) for each in cards)
            return say("{who} set {two}.", who=who, two=two)
        case events.Opened((one, other)):
            return say(
                "The cards were opened: {ones} for {one}, {others} for {other}.",
                ones=_names(one, say),
                one=say.who(0),
                others=_names(other, say),
                other=say.who(1),
            )
        case events.Swapped():
            return say("{who} swapped the set cards.", who=who)
        case events.Declined(_, "swap"):
            return say("{who} chose not to swap.", who=who)
        case events.Declined():
            return say("{who} chose not to peek.", who=who)
        case events.Peeked(_, positions, wolves):
            places = say.join(say(Message("{at}", context="position", at=at)) for at in positions)
            if None in wolves:
                return say("{who} peeked at wolves {places}.", who=who, places=places)
            return say(
                "{who} peeked at wolves {places}: {wolves}.",
                who=who,
                places=places,
                wolves=_names(wolves, say),
            )
        case events.TurnedOutward(_, ()):
            return say("{who} had no inward card to pay with.", who=who)
        case events.TurnedOutward(_, cards):
            return say("{who} paid by turning {cards} outward.", who=who, cards=_names(cards, say))
        case events.Switched(_, _, None):
            return say("{who} put the two wolves back, perhaps switched.", who=who)
        case events.Switched(_, _, True):
            return say("{who} switched the two wolves.", who=who)
        case events.Switched():
            return say("{who} left the two wolves in place.", who=who)
        case events.WolfCame(_, wolf):
            return _wolf_came(wolf, say)
        case events.Attacked(_, strength, lost):
            return _attacked(who, strength, lost, say)
        case events.TookBack(_, cards, outward):
            way = say("outward") if outward else say("inward")
            return say(
                "{who} took back {cards}, {way}.", who=who, cards=_names(cards, say), way=way
            )
        case events.StrawCounted((one_count, other_count)):
            return say(
                "The pigs were equal, so straw was counted: {one_count} for {one}, "
                "{other_count} for {other}.",
                one_count=one_count,
                one=say.who(0),
                other_count=other_count,
                other=say.who(1),
            )
    assert isinstance(event, events.Ended)
    return ending(event.outcome, say)


def _attacked(who: str, strength: int, lost: int, say: Voice) -> str:
    if lost:
        result = say.plural("lost {count} pig", "lost {count} pigs", lost)
    else:
        result = say("lost no pig")
    if not strength:
        return say("{who} had no house, and {result}.", who=who, result=result)
    return say(
        "{who} had a house of strength {strength}, and {result}.",
        who=who,
        strength=strength,
        result=result,
    )


def _wolf_came(wolf: Wolf, say: Voice) -> str:
    if wolf is REST:
        return say("The wolves rested.")
    if wolf is TYPHOON:
        return say("A typhoon blew all the house cards away!")
    return say(
        "The {wolf} wolf came, with attack {attack}!", wolf=name(wolf, say), attack=ATTACK[wolf]
    )


_LABELS = {
    "forfeit": Message("Forfeit"),
    "position": Message("Set out a position"),
    "swap": Message("Swap the set cards"),
    "no-swap": Message("Do not swap"),
    "no-peek": Message("Do not peek"),
    "switch": Message("Switch the two wolves"),
    "no-switch": Message("Leave them in place"),
    "wolves": Message("Lay the wolves"),
    "arrows": Message("Point the arrows"),
    "deal": Message("Deal"),
    "first": Message("Pick the first player"),
    "blind": Message("Pick the card drawn blind"),
}


def _action(action: Action, say: Voice) -> str:
    match action:
        case actions.Draw(_, "blind"):
            return say("Draw blind")
        case actions.Draw(_, position):
            return say("Draw position {position}", position=position)
        case actions.Set(_, one, other):
            two = say.join(
                _pick(pick, None, say) if isinstance(pick, int) else name(pick, say)
                for pick in (one, other)
            )
            return say("Set {two}", two=two)
        case actions.Peek(_, one, other):
            return say("Peek at wolves {one} and {other}", one=one, other=other)
    return say(_LABELS[action.verb])


WORDS = Words(
    credit=Message("A game for two, by MouB."),
    primer=Message(
        "Each player guards three pigs. You see only the cards that you hold inward; "
        "those that you hold outward face your opponent. Each day, both draw a card "
        "from the other and set two. A pair of straw, wood or brick is a house of "
        "strength 1, 2 or 3. Then a wolf may come, and eats a pig for each point by "
        "which it beats your house. Most pigs wins."
    ),
    options={
        "swap_steals_dream": Message("A swap takes the dream with it"),
        "secret_switch": Message("Switching the wolves is secret"),
        "dream_always_costs": Message("A dream costs even without a peek"),
    },
    prompts={
        "draw": Message("Draw one of your opponent's cards."),
        "set": Message("Set two of your cards."),
        "swap": Message("Swap your set cards for your opponent's?"),
        "peek": Message("Peek at two wolves? Your inward cards would turn outward."),
        "switch": Message("Switch the two wolves?"),
    },
    card=name,
    event=_event,
    action=_action,
    pauses_at=(events.DayBegan,),
    is_minor=lambda event: isinstance(event, events.Reached),
)
