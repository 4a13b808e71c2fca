"""Babakobuta as its players speak of it. The table shows which cards moved."""

from collections.abc import Iterable, Iterator, Sequence

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules._narration.games.babakobuta import WORDS
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import REST, TYPHOON
from cardrules.babakobuta._names import name
from cardrules.babakobuta._rules.views import View
from cardrules.rooms.games._stage import Line, Term


def tell(told: Sequence[Event], say: Voice) -> Iterator[Line]:
    return (_line(event, say) for event in told if not WORDS.is_minor(event))


def _line(event: Event, say: Voice) -> Line:
    who = say.subject(getattr(event, "seat", 0))
    plain = WORDS.event(event, say)
    match event:
        case events.DayBegan():
            return Line(plain, opens=True)
        case events.Drew(seat, _, card):
            what = name(card, say) if card else say("an outward card")
            text = say(
                "{who} drew {card} from {other}.", who=who, card=what, other=say.who(1 - seat)
            )
            return Line(text, _seen([card]))
        case events.DrewBlind(_, card):
            return Line(plain, [card])
        case events.Placed(_, placed):
            cards = [each.card for each in placed]
            two = say.join(name(card, say) if card else say("an unseen card") for card in cards)
            if not any(cards):
                two = say("two unseen cards")
            return Line(say("{who} set {two}.", who=who, two=two), _seen(cards))
        case events.Opened((one, other)):
            return Line(plain, [*one, *other], "open.pair")
        case events.Swapped():
            text = say("{who} set a pair of swaps, and traded for the other two cards.", who=who)
            return Line(text, clause="swap.effect")
        case events.Peeked(_, (one, other), wolves):
            text = say(
                "{who} dreamt, and peeked at the wolves of days {one} and {other}.",
                who=who,
                one=one + 1,
                other=other + 1,
            )
            return Line(text, _seen(wolves), "dream.peek")
        case events.TurnedOutward(_, cards):
            return Line(plain, cards, "dream.price")
        case events.WolfCame(_, wolf):
            clause = f"wolf.{wolf}" if wolf in (REST, TYPHOON) else "wolf.attack"
            return Line(plain, [wolf], clause)
        case events.TookBack(_, cards):
            return Line(plain, cards)
        case events.StrawCounted():
            return Line(plain, clause="end.straw")
    return Line(plain)


def _seen(cards: Iterable[str | None]) -> list[str]:
    return [card for card in cards if card]


def label(view: View, move: Action, say: Voice) -> str:
    match move:
        case actions.Draw(seat, int(position)):
            return say("Draw {card}", card=name(view.hands[1 - seat].outward[position], say))
        case actions.Set(_, one, other):
            two = (
                say("outward card {number}", number=pick + 1)
                if isinstance(pick, int)
                else name(pick, say)
                for pick in (one, other)
            )
            return say("Set {two}", two=say.join(two))
        case actions.Peek(_, one, other):
            return say("Peek at days {one} and {other}", one=one + 1, other=other + 1)
    return WORDS.action(move, say)


REFUSALS = {"dream.peek": Message("You can peek only at wolves that are still face down.")}

TERMS = (
    Term(
        Message("Inward and outward"),
        Message("You see your inward cards. Your outward ones face your opponent, who sees them."),
        "hand.sight",
    ),
    Term(
        Message("House"),
        Message("A pair of straw, wood or brick, with strength 1, 2 or 3."),
        "open.house",
    ),
    Term(
        Message("Swap"),
        Message("Set a pair of these, and you may trade them for your opponent's two set cards."),
        "swap.effect",
    ),
    Term(
        Message("Dream"),
        Message(
            "Set a pair of these, and you may peek at two wolves and switch them. Your inward "
            "cards then turn outward."
        ),
        "dream.peek",
    ),
    Term(
        Message("The three brothers"),
        Message("They attack with 1, 2 and 3, and eat a pig for each point above your house."),
        "wolf.attack",
    ),
    Term(
        Message("Typhoon"),
        Message("All the house cards are gathered up and dealt again."),
        "wolf.typhoon",
    ),
    Term(
        Message("Arrow"),
        Message("Each wolf card points at whoever is first the next day."),
        "cleanup.next-first",
    ),
    Term(
        Message("Winning"),
        Message(
            "The game ends when all three brothers have come, or a player has no pig. Most pigs "
            "wins, and then most straw in hand."
        ),
        "end.when",
    ),
)
