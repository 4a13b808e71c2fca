"""Bakabakashika, played out on a table."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import DEER, HAND_SIZE
from cardrules.bakabakashika._names import cry
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import rewards as given
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.views import View
from cardrules.rooms.games._stage import Beat, Slots, Stage
from cardrules.rooms.games.bakabakashika import telling

_SECONDS = {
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


def slots(view: View, seat: int | None, all_seeing: bool, say: Voice) -> list[Slots]:
    if seat is None:
        most = len(deck(view.options.players)) - (HAND_SIZE - 1)
        # Enough for this call's discards, and for two hands that go out before the game ends.
        playing = view.options.players - len(view.out)
        discards = playing if view.turn.asks in ("call", "discard") else 0
        needed = len(view.field) + discards + (HAND_SIZE - 1) * min(2, max(0, playing - 2))
        last = max((each.slot for each in view.field), default=0)
        places = [f"field.{slot}" for slot in range(max(most, last + 1))]
        return [Slots("", places, max(min(needed, most), last + 1))]
    fan = [f"hands.{seat}.{at}" for at in range(HAND_SIZE)]
    in_use = 0 if seat in view.out else HAND_SIZE
    if not all_seeing:
        return [Slots("", fan if seat == view.seat else fan[::-1], in_use)]
    return [
        Slots(say("its holder sees"), fan, in_use),
        Slots(say("the others see"), fan[::-1], in_use),
    ]


def about(view: View, move: Action) -> list[str]:
    match move:
        case actions.Take(_, slot):
            return [f"field.{slot}"]
        case actions.Flip(seat, position) | actions.Discard(seat, position):
            return [f"hands.{seat}.{position}"]
        case actions.Point(_, target):
            return [f"seat.{target}"]
        case actions.Recall(_, one, other):
            return [f"seat.{one}", f"seat.{other}"]
    return []


def picks(view: View, place: str) -> list[tuple[str, str]]:
    match place.split("."):
        case ["field", slot]:
            return [("take", slot)]
        case ["hands", seat, position] if int(seat) == view.seat:
            return [("flip", position), ("discard", position)]
        case ["seat", seat] if int(seat) in view.out:
            return [("recall", seat)]
        # Without the scramble, a late point would use up the seat's one answer.
        case ["seat", seat] if int(seat) != view.seat:
            is_late = int(seat) in view.late
            return [] if is_late and not view.options.scramble else [("point", seat)]
    return []


def beats(before: View, told: Sequence[Event], after: View, say: Voice) -> Iterator[Beat]:
    callouts = [each for event in told for each in _callouts(event, after, say)]
    aside = ""
    match told:
        case [events.Pointed(_, target, "wrong"), *_] if read := _reading(after, target, say):
            whose = say.whose(target)
            aside = say("From the left, {whose} hand reads {read}.", whose=whose, read=read)
    yield Beat(after, told, pause(told), callouts, aside, [*_tags(told, say)])


def pause(told: Iterable[Event]) -> float:
    return max((_SECONDS.get(type(event), 0) for event in told), default=0)


def _tags(told: Sequence[Event], say: Voice) -> Iterator[tuple[str, str]]:
    for event in told:
        match event:
            case events.Flipped(seat, position):
                yield f"hands.{seat}.{position}", "↻"
            case events.Discarded(seat, _, slot):
                yield f"field.{slot}", say.subject(seat)


def _callouts(event: Event, view: View, say: Voice) -> list[tuple[int, str]]:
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
    """Nothing, for the viewer's own hand."""
    faces = [face for face in reversed(view.hands[seat].outward) if face]
    return say(", ").join(say("deer") if f is DEER else say("horse") for f in faces)


def coaching(view: View, verbs: Collection[str], say: Voice) -> str | None:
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


def warning(view: View, action: Action, say: Voice) -> str | None:
    if isinstance(action, actions.Declare) and view.seat == view.caller:
        return say("Declare, and shuffle")
    return None


def rewards(options: Options, say: Voice) -> list[str]:
    told = []
    for seat, cards in given.rewards(options).items():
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


STAGE = Stage(
    slots,
    ("flip", "discard", "take", "point", "recall"),
    picks,
    about,
    beats,
    pause,
    telling.tell,
    telling.label,
    telling.TERMS,
    telling.REFUSALS,
    coaching,
    explanations={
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
    },
    warning=warning,
    rewards=rewards,
    is_out=lambda view: view.seat in view.out,
    is_steady=lambda view: view.turn.asks not in ("call", None),
    real_time="scramble",
)
