"""Babakobuta in sentences."""

from collections.abc import Iterable
from typing import ClassVar

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules._narration.games._words import Sentence, Words, subject_of
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import ATTACK, REST, TYPHOON, Card, Wolf
from cardrules.babakobuta._names import ending, name
from cardrules.babakobuta._rules.views import View

#: By verb, the label of each step that needs no more words than these.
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


class BabakobutaWords(Words[View]):
    credit = Message("A game for two, by MouB.")
    primer = Message(
        "Each player guards three pigs. You see only the cards that you hold inward; "
        "those that you hold outward face your opponent. Each day, both draw a card "
        "from the other and set two. A pair of straw, wood or brick is a house of "
        "strength 1, 2 or 3. Then a wolf may come, and eats a pig for each point by "
        "which it beats your house. Most pigs wins."
    )
    options: ClassVar = {
        "swap_steals_dream": Message("A swap takes the dream with it"),
        "secret_switch": Message("Switching the wolves is secret"),
        "dream_always_costs": Message("A dream costs even without a peek"),
    }
    prompts: ClassVar = {
        "draw": Message("Draw one of your opponent's cards."),
        "set": Message("Set two of your cards."),
        "swap": Message("Swap your set cards for your opponent's?"),
        "peek": Message("Peek at two wolves? Your inward cards would turn outward."),
        "switch": Message("Switch the two wolves?"),
    }
    pauses_at = (events.DayBegan,)

    def sentence(self, event: Event, say: Voice, *, for_element: bool = False) -> Sentence:
        """Word an event: as text, or for the table element, which needs no positions."""
        who = subject_of(event, say)
        match event:
            case events.Forfeited():
                return Sentence(say("{who} forfeited.", who=who))
            case events.Arranged():
                return Sentence(say("The game was set out in mid-play."))
            case events.WolvesLaid():
                return Sentence(say("Seven wolf cards were laid face down."))
            case events.Dealt():
                text = say("Each player was dealt six cards: four held outward, and two inward.")
                return Sentence(text)
            case events.DayBegan(day, first):
                text = say("Day {day} began, with {first} first.", day=day, first=say.who(first))
                return Sentence(text, opens=True)
            case events.Drew(seat, position, card):
                if for_element:
                    drawn = name(card, say) if card else say("an outward card")
                else:
                    drawn = _card_at(position, card, say)
                other = say.who(1 - seat)
                text = say("{who} drew {card} from {other}.", who=who, card=drawn, other=other)
                return Sentence(text, _seen([card]))
            case events.Reached():
                return Sentence(say("{who} chose to draw blind.", who=who))
            case events.DrewBlind(seat, card):
                text = say(
                    "{who} drew blind from {other}, and got {card}.",
                    who=who,
                    other=say.who(1 - seat),
                    card=name(card, say),
                )
                return Sentence(text, [card])
            case events.Placed(_, placed):
                cards = [each.card for each in placed]
                if not for_element:
                    two = say.join(_card_at(each.position, each.card, say) for each in placed)
                elif any(cards):
                    unseen = say("an unseen card")
                    two = say.join(name(card, say) if card else unseen for card in cards)
                else:
                    two = say("two unseen cards")
                return Sentence(say("{who} set {two}.", who=who, two=two), _seen(cards))
            case events.Opened((ones, others)):
                text = say(
                    "The cards were opened: {ones} for {one}, {others} for {other}.",
                    ones=_names(ones, say),
                    one=say.who(0),
                    others=_names(others, say),
                    other=say.who(1),
                )
                return Sentence(text, [*ones, *others], "open.pair")
            case events.Swapped():
                if for_element:
                    text = say(
                        "{who} set a pair of swaps, and traded for the other two cards.", who=who
                    )
                else:
                    text = say("{who} swapped the set cards.", who=who)
                return Sentence(text, clause="swap.effect")
            case events.Declined(_, "swap"):
                return Sentence(say("{who} chose not to swap.", who=who))
            case events.Declined():
                return Sentence(say("{who} chose not to peek.", who=who))
            case events.Peeked(_, positions, wolves):
                places = say.join(Message("{at}", context="position", at=at) for at in positions)
                if for_element:
                    text = say(
                        "{who} dreamt, and peeked at the wolves of days {one} and {other}.",
                        who=who,
                        one=positions[0] + 1,
                        other=positions[1] + 1,
                    )
                elif None in wolves:
                    text = say("{who} peeked at wolves {places}.", who=who, places=places)
                else:
                    text = say(
                        "{who} peeked at wolves {places}: {wolves}.",
                        who=who,
                        places=places,
                        wolves=_names(wolves, say),
                    )
                return Sentence(text, _seen(wolves), "dream.peek")
            case events.TurnedOutward(_, paid):
                if paid:
                    names = _names(paid, say)
                    text = say("{who} paid by turning {cards} outward.", who=who, cards=names)
                else:
                    text = say("{who} had no inward card to pay with.", who=who)
                return Sentence(text, paid, "dream.price")
            case events.Switched(_, _, None):
                return Sentence(say("{who} put the two wolves back, perhaps switched.", who=who))
            case events.Switched(_, _, True):
                return Sentence(say("{who} switched the two wolves.", who=who))
            case events.Switched():
                return Sentence(say("{who} left the two wolves in place.", who=who))
            case events.WolfCame(_, wolf) if wolf is REST:
                return Sentence(say("The wolves rested."), [wolf], "wolf.rest")
            case events.WolfCame(_, wolf) if wolf is TYPHOON:
                text = say("A typhoon blew all the house cards away!")
                return Sentence(text, [wolf], "wolf.typhoon")
            case events.WolfCame(_, wolf):
                text = say(
                    "The {wolf} wolf came, with attack {attack}!",
                    wolf=name(wolf, say),
                    attack=ATTACK[wolf],
                )
                return Sentence(text, [wolf], "wolf.attack")
            case events.Attacked(_, strength, lost):
                if lost:
                    result = say.plural("lost {count} pig", "lost {count} pigs", lost)
                else:
                    result = say("lost no pig")
                if strength:
                    text = say(
                        "{who} had a house of strength {strength}, and {result}.",
                        who=who,
                        strength=strength,
                        result=result,
                    )
                else:
                    text = say("{who} had no house, and {result}.", who=who, result=result)
                return Sentence(text)
            case events.TookBack(_, taken, outward):
                way = say("outward") if outward else say("inward")
                text = say(
                    "{who} took back {cards}, {way}.", who=who, cards=_names(taken, say), way=way
                )
                return Sentence(text, taken)
            case events.StrawCounted((one_count, other_count)):
                text = say(
                    "The pigs were equal, so straw was counted: {one_count} for {one}, "
                    "{other_count} for {other}.",
                    one_count=one_count,
                    one=say.who(0),
                    other_count=other_count,
                    other=say.who(1),
                )
                return Sentence(text, clause="end.straw")
        assert isinstance(event, events.Ended)
        return Sentence(ending(event.outcome, say))

    def action(self, action: Action, say: Voice, shown: View | None = None) -> str:
        """Label a move: as text, or for the table element if the view that is `shown` is given."""
        match action:
            case actions.Draw(seat, int(position)):
                if shown:
                    card = shown.hands[1 - seat].outward[position]
                    return say("Draw {card}", card=name(card, say))
                return say("Draw position {position}", position=position)
            case actions.Draw():
                return say("Draw blind")
            case actions.Set(_, one, other):
                two = []
                for pick in (one, other):
                    if not isinstance(pick, int):
                        two.append(name(pick, say))
                    elif shown:
                        two.append(say("outward card {number}", number=pick + 1))
                    else:
                        two.append(say("position {position}", position=pick))
                return say("Set {two}", two=say.join(two))
            case actions.Peek(_, one, other):
                if shown:
                    return say("Peek at days {one} and {other}", one=one + 1, other=other + 1)
                return say("Peek at wolves {one} and {other}", one=one, other=other)
        return say(_LABELS[action.verb])

    def is_minor(self, event: Event) -> bool:
        return isinstance(event, events.Reached)


def _names(cards: Iterable[Card | Wolf | None], say: Voice) -> str:
    return say.join(name(card, say) for card in cards)


def _card_at(position: int | None, card: Card | None, say: Voice) -> str:
    """Name a card by its position if it is outward, and by what it is if the viewer knows."""
    if position is None:
        return name(card, say)
    if card is None:
        return say("position {position}", position=position)
    return say("position {position} ({card})", position=position, card=name(card, say))


def _seen(cards: Iterable[str | None]) -> list[str]:
    """Leave out the cards that the viewer cannot see."""
    return [card for card in cards if card]


WORDS = BabakobutaWords()
