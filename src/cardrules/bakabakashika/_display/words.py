"""Bakabakashika in sentences."""

from cardrules._core.actions import Action
from cardrules._core.values import Event, Outcome
from cardrules._interfaces.words import Voice, Words
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import DEER, JAPANESE, UMASHI, Card


def name(face: str | None, say: Voice) -> str:
    return "?" if face is None else say(str(face), JAPANESE[face])


def cry(word: str | None, say: Voice) -> str:
    return say(f"{name(word, say).capitalize()}!", f"{name(word, say)}～")


def _showing(face: Card | None, say: Voice) -> str:
    if face is None:
        return ""
    animal = "deer" if face is DEER else f"{face} horse"
    return say(f", which shows a {animal}", f"（見えるのは{name(face, say)}）")


def _event(event: Event, say: Voice) -> str:
    who = say.subject(getattr(event, "seat", 0))
    match event:
        case events.Forfeited():
            return say(f"{who} forfeited.", f"{who}が棄権しました。")
        case events.Arranged():
            return say("The game was set out in mid-play.", "ゲームの途中の局面を並べました。")
        case events.Dealt():
            return say(
                "Everyone was dealt five cards, and holds them deer inward.",
                "5枚ずつ配りました。全員、鹿を内側に向けて持ちます。",
            )
        case events.NewCaller(seat):
            return say(f"It is {say.whose(seat)} turn to call.", f"{who}がコーラーです。")
        case events.Called(_, word) if word is UMASHI:
            return say(
                f'{who} called "Umashi!": everyone flips a card.',
                f"{who}「うまし～」　全員、1枚を裏返します。",
            )
        case events.Called():
            return say(
                f'{who} called "Shikashi!": everyone trades a card with the field.',
                f"{who}「しかし～」　全員、1枚を場札と取り替えます。",
            )
        case events.Sealed(_, None):
            return say(f"{who} chose a card.", f"{who}はカードを選びました。")
        case events.Sealed(_, position):
            return say(f"{who} chose position {position}.", f"{who}は{position}番を選びました。")
        case events.Flipped(_, position, face):
            return say(
                f"{who} flipped position {position}{_showing(face, say)}.",
                f"{who}は{position}番を裏返しました{_showing(face, say)}。",
            )
        case events.NoDeer():
            return say(f"{who} had no deer inward to discard.", f"{who}には出せる鹿がありません。")
        case events.OwesShuffle():
            return say(f"{who} must deer-shuffle.", f"{who}は鹿シャッフルが必要です。")
        case events.Discarded(_, position, slot):
            return say(
                f"{who} discarded position {position} to slot {slot}.",
                f"{who}は手札の{position}番を場の{slot}番に出しました。",
            )
        case events.Pointed(_, target, verdict):
            result = say(*_VERDICTS[verdict])
            return say(
                f'{who} pointed at {say.who(target)}: "Baka!" {result}',
                f"{who}は{say.who(target)}を指して「ば～か」　{result}",
            )
        case events.Retorted(_, pointer):
            return say(
                f'{who} retorted to {say.who(pointer)}: "Baka to itta yatsu ga baka!"',
                f"{who}は{say.who(pointer)}に「ばかといったやつがば～か」と言い返しました。",
            )
        case events.Declared():
            return say(f'{who} declared: "Bakabakashika!"', f"{who}「ばかばかしかっ！」")
        case events.Declined(_, question):
            english, japanese = _DECLINED[question]
            return say(f"{who} {english}.", f"{who}は{japanese}。")
        case events.WentOut():
            return say(f"{who} went out!", f"{who}が上がりました！")
        case events.Scattered(seat, slots):
            return say(
                f"{who} scattered the hand to slots {say.join(slots)}.",
                f"{say.whose(seat)}手札は、場の{'・'.join(map(str, slots))}番に置かれました。",
            )
        case events.Bombed(_, _, back, rank):
            returned = say.join(map(say.who, back)) if back else ""
            return say(
                f"{who} set off the fool's bomb, brought {returned or 'nobody'} back in, "
                f"and took place {rank + 1}.",
                f"{who}の天才ばかbomb！　"
                + (f"{returned}がゲームに戻され、" if back else "戻される人はなく、")
                + f"{who}は{rank + 1}位です。",
            )
        case events.Took(_, slot, face):
            return say(
                f"{who} took slot {slot}{_showing(face, say)}.",
                f"{who}は場の{slot}番を取りました{_showing(face, say)}。",
            )
        case events.Drew():
            return say(
                f"{who} drew a new hand from the field.", f"{who}は場札から新しい手札を引きました。"
            )
        case events.Shuffled():
            return say(f"{who} deer-shuffled.", f"{who}は鹿シャッフルをしました。")
    assert isinstance(event, events.Ended)
    return ending(event.outcome, say)


_VERDICTS = {
    "right": ("Right: the hand read horse, deer, horse, deer.", "馬・鹿・馬・鹿、当たりです。"),
    "wrong": ("Wrong!", "はずれです！"),
    "late": ("Too late.", "間に合いませんでした。"),
}
_DECLINED = {
    "point": ("pointed at nobody", "誰も指しませんでした"),
    "retort": ("let it go", "言い返しませんでした"),
    "declare": ("kept quiet", "宣言しませんでした"),
}


def ending(outcome: Outcome, say: Voice) -> str:
    if len(outcome.winners) > 1:
        return say("The game is over, with no genius.", "ゲーム終了。天才はいません。")
    genius, fool = (say.who(outcome.ranks.index(rank)) for rank in (0, max(outcome.ranks)))
    return say(
        f"The game is over. The genius: {genius}. The fool: {fool}.",
        f"ゲーム終了。天才は{genius}、お～ばかは{fool}です。",
    )


_LABELS = {
    "forfeit": ("Forfeit", "棄権する"),
    "position": ("Set out a position", "局面を並べる"),
    "no-point": ("Do not point", "指さない"),
    "retort": ("Retort, and go out", "言い返して上がる"),
    "no-retort": ("Let it go", "言い返さない"),
    "declare": ('Declare "Bakabakashika!"', "「ばかばかしかっ！」と宣言する"),
    "no-declare": ("Keep quiet", "宣言しない"),
    "deal": ("Deal", "配る"),
    "first": ("Pick the first caller", "最初のコーラーを決める"),
    "shuffle": ("Deer-shuffle", "鹿シャッフルをする"),
    "scatter": ("Scatter the hand", "手札を場に置く"),
    "draw": ("Draw a new hand", "新しい手札を引く"),
}


def _action(action: Action, say: Voice) -> str:
    match action:
        case actions.Call(_, word) if word is UMASHI:
            return say("Umashi: everyone flips", "うまし～（裏返し）")
        case actions.Call():
            return say("Shikashi: everyone trades", "しかし～（取り替え）")
        case actions.Flip(_, position):
            return say(f"Flip position {position}", f"{position}番を裏返す")
        case actions.Discard(_, position):
            return say(f"Discard position {position}", f"{position}番を場に出す")
        case actions.Point(_, target):
            return say(f"Point at {say.who(target)}", f"{say.who(target)}を指す")
        case actions.Recall(_, one, other):
            two = say.join(map(say.who, (one, other)))
            return say(f"Bring back {two}", f"{two}を戻す")
        case actions.Take(_, slot):
            return say(f"Take slot {slot}", f"場の{slot}番を取る")
    return say(*_LABELS[action.verb])


def _is_minor(event: Event) -> bool:
    if isinstance(event, events.Declined):
        return str(event.question) != "retort"
    return isinstance(event, events.Sealed)


WORDS = Words(
    title=("Bakabakashika", "Oh～！ばかばかしかっ！"),
    credit=(
        "A game for two to eight, by Tokujiro Shoten.",
        "徳じろー商店による2～8人用ゲームです。",
    ),
    primer=(
        "Every card has a deer on its front, and a deer or a horse (blue or red) on its back. You "
        "see one side of your hand, and the others see the other. The caller makes everyone flip "
        "a card or trade one. Go out by making your own side read horse, deer, horse, deer, deer "
        "when you are not the caller, or by pointing at a hand of four that reads horse, deer, "
        "horse, deer. Point wrongly, and your target can go out instead. The last one in is the "
        "fool.",
        "カードのおもてはすべて鹿、うらは鹿か馬（青か赤）です。自分の手札は片側しか見えず、反対側は"
        "ほかの人に見えています。コーラーの掛け声で、全員が1枚を裏返すか、場札と取り替えます。"
        "コーラーでないときに自分の側を「馬・鹿・馬・鹿・鹿」にそろえるか、4枚になった相手の"
        "「馬・鹿・馬・鹿」を指せば上がりです。指し間違えると、相手が上がれます。"
        "最後まで残った人がお～ばかです。",
    ),
    options={
        "players": ("Players", "人数"),
        "bomb": ("The fool's bomb, from the second game on", "天才ばかbomb（2ゲーム目から）"),
        "genius": ("The seat of the last game's genius", "前のゲームの天才の席"),
        "fool": ("The seat of the last game's fool", "前のゲームのお～ばかの席"),
        "one_winner_per_call": (
            "Only one right point in each call",
            "ば～かで上がれるのは1コールに1人",
        ),
        "scramble": ("Point, take and declare all at once", "指す・取る・宣言を同時に競う"),
        "caller_may_misdeclare": (
            "The caller may declare without the pattern",
            "コーラーは役がなくても宣言できる",
        ),
    },
    prompts={
        "call": (
            "You are the caller. Make your call.",
            "あなたがコーラーです。掛け声を選んでください。",
        ),
        "flip": ("Choose a card to flip.", "裏返すカードを選んでください。"),
        "discard": ("Choose a deer to discard.", "場に出す鹿を選んでください。"),
        "point": (
            "Does a hand read horse, deer, horse, deer from your left?",
            "左から「馬・鹿・馬・鹿」に見える手札はありますか？",
        ),
        "retort": (
            "You were pointed at wrongly. Retort?",
            "間違って指されました。言い返しますか？",
        ),
        "recall": ("Choose two players to bring back.", "ゲームに戻す2人を選んでください。"),
        "take": ("Take a card from the field.", "場札を1枚取ってください。"),
        "declare": (
            "Does your hand read horse, deer, horse, deer, deer?",
            "手札は「馬・鹿・馬・鹿・鹿」ですか？",
        ),
        "scramble": (
            "Fill your hand, point if you see the pattern, and then declare or keep quiet.",
            "5枚に戻し、役が見えたら指して、最後に宣言するかどうかを選んでください。",
        ),
    },
    refusals={
        "point.late": "その手札は、もう指せません。",
        "scramble.take": "手札はもう5枚あります。",
        "scramble.finish": "5枚に戻すまでは終えられず、鹿シャッフル待ちのあいだは宣言できません。",
        "call.no-second-umashi": "「うまし～」は2回続けて言えません。",
        "umashi.flip": "手札の位置は0番から4番までです。",
        "shikashi.discard": "場に出せるのは、内側が鹿のカードだけです。",
        "shikashi.take": "場のその位置にカードはありません。",
        "declare.needs-pattern": "自分の側が「馬・鹿・馬・鹿・鹿」でないと宣言できません。",
        "point.window": "指せるのは、いまカードを出したほかの人だけです。",
        "bomb.two": "自分以外の、上がっている人から2人を選んでください。",
    },
    card=name,
    event=_event,
    action=_action,
    pauses_at=(events.NewCaller,),
    is_minor=_is_minor,
)
