"""Bakabakashika's animation and help, for the table element."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import ClassVar

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import DEER
from cardrules.bakabakashika._names import cry
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.views import View
from cardrules.rooms.games._stage import Frame, Stage, Term


class BakabakashikaStage(Stage[Options, View]):
    seconds: ClassVar = {
        events.Flipped: 0.9,
        events.Scattered: 0.7,
        events.Drew: 0.8,
        events.Shuffled: 0.9,
        events.NoDeer: 1.2,
        events.Declared: 1.8,
        events.Retorted: 1.8,
        events.Pointed: 2.4,
        events.Bombed: 3.0,
    }
    deciding = (events.Pointed, events.Retorted, events.Declared, events.WentOut, events.Ended)
    terms = (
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
                "Catch a hand of four that reads horse, deer, horse, deer from your left, and you "
                "go out. If you are wrong, its holder may go out instead."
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
    refusals: ClassVar = {
        "shikashi.discard": Message("You can discard only a card that shows you a deer."),
        "point.late": Message("Too late: that hand is full again, or someone has pointed at it."),
        "shikashi.take": Message("That card has gone. Take another."),
    }
    explanations: ClassVar = {
        "players": Message("The computer takes each seat that has no person."),
        "bomb": Message(
            "If the last game's fool goes out by pointing, it drags earlier winners back in."
        ),
        "one_winner_per_call": Message(
            "Once someone has pointed rightly, nobody else may point until the next call."
        ),
        "caller_may_misdeclare": Message(
            "A caller who declares has to shuffle. With this, you may do that on purpose."
        ),
    }
    real_time = "scramble"

    def frames(
        self, before: Callable[[], View], step: Sequence[Event], after: View, say: Voice
    ) -> list[Frame]:
        """Show a step in one frame. After a wrong point, the log says how the hand really read."""
        callouts = [each for event in step for each in _callouts(event, after, say)]
        aside = ""
        match step:
            case [events.Pointed(_, target, "wrong"), *_] if read := _reading(after, target, say):
                whose = say.whose(target)
                aside = say("From the left, {whose} hand reads {read}.", whose=whose, read=read)
        return [Frame(after, step, self.duration(step), callouts, aside, list(_tags(step, say)))]

    def coaching(self, view: View, verbs: Collection[str], say: Voice) -> str | None:
        if "declare" in verbs and view.seat == view.caller:
            return say(
                "You are the caller, so declaring does not put you out. You would have to shuffle."
            )
        if "declare" in verbs:
            return say("You have the pattern: declare it!")
        pointing = say("To point, choose a hand that reads horse, deer, horse, deer.")
        if "take" in verbs and "point" in verbs:
            return say("Take from the field. ") + pointing
        if "take" in verbs:
            return say("Take a card from the field.")
        if "recall" in verbs:
            return say("Choose two players to bring them back in.")
        if "no-declare" in verbs:
            return say("Nothing to declare? Keep quiet. ") + (pointing if "point" in verbs else "")
        return pointing if "point" in verbs else None

    def warning(self, view: View, action: Action, say: Voice) -> str | None:
        if isinstance(action, actions.Declare) and view.seat == view.caller:
            return say("Declare, and shuffle")
        return None

    def rewards(self, options: Options, say: Voice) -> list[str]:
        told = []
        for seat, cards in rewards(options).items():
            who = say.who(seat)
            count = len(cards)
            if seat == options.genius:
                told.append(
                    say.plural(
                        "{count} blue horse for {who}, the genius.",
                        "{count} blue horses for {who}, the genius.",
                        count,
                        who=who,
                    )
                )
            else:
                told.append(say("{count} deer for {who}, the fool.", count=count, who=who))
        return told

    def is_out(self, view: View) -> bool:
        return view.seat in view.out

    def is_steady(self, view: View) -> bool:
        return view.turn.asks not in ("call", None)


def _tags(step: Sequence[Event], say: Voice) -> Iterator[tuple[str, str]]:
    """Mark each card that has just been flipped, and each discard with whose it was."""
    for event in step:
        match event:
            case events.Flipped(seat, position):
                yield f"hands.{seat}.{position}", "↻"
            case events.Discarded(seat, _, slot):
                yield f"field.{slot}", say.subject(seat)


def _callouts(event: Event, view: View, say: Voice) -> list[tuple[int, str]]:
    """Give the speech bubbles for an event, each with its seat."""
    match event:
        case events.Called(seat, word):
            return [(seat, cry(word, say))]
        case events.Pointed(seat, target, verdict):
            verdicts = {
                "right": say("Caught!"),
                "wrong": _reading(view, target, say) or say("Wrong!"),
                "late": say("Too late"),
            }
            return [(seat, say("Baka!")), (target, verdicts[verdict])]
        case events.Retorted(seat):
            return [(seat, say("Baka yourself!"))]
        case events.Declared(seat):
            return [(seat, say("Bakabakashika!"))]
        case events.Bombed(seat, _, back):
            returned = [(each, say("Back in!")) for each in back]
            return [(seat, say("Bomb!")), *returned]
        case events.NoDeer(seat):
            return [(seat, say("No deer!"))]
        case events.Shuffled(seat):
            return [(seat, say("Deer shuffle"))]
    return []


def _reading(view: View, seat: int, say: Voice) -> str:
    """Read out a hand from the viewer's left. The viewer's own gives an empty string."""
    faces = [face for face in reversed(view.hands[seat].outward) if face]
    return say(", ").join(say("deer") if f is DEER else say("horse") for f in faces)


STAGE = BakabakashikaStage()
