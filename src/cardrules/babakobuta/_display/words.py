"""Babakobuta in sentences."""

from collections.abc import Iterable

from cardrules._core.actions import Action
from cardrules._core.values import Event, Outcome
from cardrules._interfaces.words import Voice, Words
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import ATTACK, JAPANESE, REST, TYPHOON, Card, Wolf


def name(card: str | None, say: Voice) -> str:
    return "?" if card is None else say(str(card), JAPANESE[card])


def _names(cards: Iterable[Card | Wolf | None], say: Voice) -> str:
    return say.join(name(card, say) for card in cards)


def _pick(position: int | None, card: Card | None, say: Voice) -> str:
    if position is None:
        return name(card, say)
    known = "" if card is None else say(f" ({card})", f"（{name(card, say)}）")
    return say(f"position {position}", f"{position}番") + known


def _event(event: Event, say: Voice) -> str:
    who = say.subject(getattr(event, "seat", 0))
    match event:
        case events.Forfeited():
            return say(f"{who} forfeited.", f"{who}が棄権しました。")
        case events.Arranged():
            return say("The game was set out in mid-play.", "ゲームの途中の局面を並べました。")
        case events.WolvesLaid():
            return say(
                "Seven wolf cards were laid face down.", "オオカミカードを7枚、伏せて並べました。"
            )
        case events.Dealt():
            return say(
                "Each player was dealt six cards: four held outward, and two inward.",
                "家カードを6枚ずつ配りました。4枚は外向き、2枚は内向きです。",
            )
        case events.DayBegan(day, first):
            return say(
                f"Day {day} began, with {say.who(first)} first.",
                f"{day}日目です。先攻は{say.who(first)}です。",
            )
        case events.Drew(seat, position, card):
            taken = _pick(position, card, say)
            return say(
                f"{who} drew {taken} from {say.who(1 - seat)}.",
                f"{who}は{say.whose(1 - seat)}{taken}を引きました。",
            )
        case events.Reached():
            return say(
                f"{who} chose to draw blind.", f"{who}は見えないカードを引くことにしました。"
            )
        case events.DrewBlind(seat, card):
            return say(
                f"{who} drew blind from {say.who(1 - seat)}, and got {card}.",
                f"{who}が見えないカードを引くと、{name(card, say)}でした。",
            )
        case events.Placed(_, cards):
            two = say.join(_pick(each.position, each.card, say) for each in cards)
            return say(f"{who} set {two}.", f"{who}は{two}をセットしました。")
        case events.Opened((one, other)):
            return say(
                f"The cards were opened: {_names(one, say)} for {say.who(0)}, "
                f"{_names(other, say)} for {say.who(1)}.",
                f"オープン！　{say.who(0)}は{_names(one, say)}、"
                f"{say.who(1)}は{_names(other, say)}です。",
            )
        case events.Swapped():
            return say(f"{who} swapped the set cards.", f"{who}はセットしたカードを交換しました。")
        case events.Declined(_, "swap"):
            return say(f"{who} chose not to swap.", f"{who}は交換しませんでした。")
        case events.Declined():
            return say(f"{who} chose not to peek.", f"{who}は予知夢を見ませんでした。")
        case events.Peeked(_, positions, wolves):
            places = say.join(say(str(at), f"{at}番") for at in positions)
            found = (
                ""
                if None in wolves
                else say(f": {_names(wolves, say)}", f"（{_names(wolves, say)}）")
            )
            return say(
                f"{who} peeked at wolves {places}{found}.",
                f"{who}は予知夢で{places}のオオカミを見ました{found}。",
            )
        case events.TurnedOutward(_, ()):
            return say(
                f"{who} had no inward card to pay with.",
                f"{who}には、代償にする内向きのカードがありませんでした。",
            )
        case events.TurnedOutward(_, cards):
            return say(
                f"{who} paid by turning {_names(cards, say)} outward.",
                f"{who}は代償として{_names(cards, say)}を外向きにしました。",
            )
        case events.Switched(_, _, None):
            return say(
                f"{who} put the two wolves back, perhaps switched.",
                f"{who}は2枚を戻しました。入れ替えたかどうかは分かりません。",
            )
        case events.Switched(_, _, True):
            return say(f"{who} switched the two wolves.", f"{who}は2枚を入れ替えました。")
        case events.Switched():
            return say(f"{who} left the two wolves in place.", f"{who}は2枚をそのまま戻しました。")
        case events.WolfCame(_, wolf):
            return _wolf_came(wolf, say)
        case events.Attacked(_, strength, lost):
            house = say(f"a house of strength {strength}", f"強さ{strength}の家")
            pigs = ("no pig", "1 pig", "2 pigs", "3 pigs")[lost]
            return say(
                f"{who} had {house if strength else 'no house'}, and lost {pigs}.",
                f"{who}は{f'{house}で' if strength else '家がなく'}、"
                + (f"コブタを{lost}匹失いました。" if lost else "コブタは無事でした。"),
            )
        case events.TookBack(_, cards, outward):
            way = say("outward", "外向き") if outward else say("inward", "内向き")
            return say(
                f"{who} took back {_names(cards, say)}, {way}.",
                f"{who}は{_names(cards, say)}を{way}で手札に戻しました。",
            )
        case events.StrawCounted((one_count, other_count)):
            return say(
                f"The pigs were equal, so straw was counted: {one_count} for {say.who(0)}, "
                f"{other_count} for {say.who(1)}.",
                f"コブタが同数なので藁を数えます。{say.who(0)}は{one_count}枚、{say.who(1)}は{other_count}枚です。",
            )
    assert isinstance(event, events.Ended)
    return ending(event.outcome, say)


def _wolf_came(wolf: Wolf, say: Voice) -> str:
    if wolf is REST:
        return say("The wolves rested.", "オオカミはお休みでした。")
    if wolf is TYPHOON:
        return say(
            "A typhoon blew all the house cards away!",
            "台風です！　家カードがすべて飛ばされました。",
        )
    return say(
        f"The {wolf} wolf came, with attack {ATTACK[wolf]}!",
        f"{name(wolf, say)}のオオカミが来ました！　攻撃力は{ATTACK[wolf]}です。",
    )


def ending(outcome: Outcome, say: Voice) -> str:
    if not outcome.winners:
        return say("The game is over: a draw.", "ゲーム終了。引き分けです。")
    winner = say.who(outcome.winners[0])
    if outcome.reason == "end.forfeit":
        return say(f"The game is over: {winner} won.", f"ゲーム終了。{winner}の勝ちです。")
    by = say("more pigs", "コブタ") if outcome.reason == "end.pigs" else say("more straw", "藁")
    return say(
        f"The game is over: {winner} won, with {by}.", f"ゲーム終了。{by}の数で{winner}の勝ちです。"
    )


_LABELS = {
    "forfeit": ("Forfeit", "棄権する"),
    "position": ("Set out a position", "局面を並べる"),
    "swap": ("Swap the set cards", "交換する"),
    "no-swap": ("Do not swap", "交換しない"),
    "no-peek": ("Do not peek", "予知夢を見ない"),
    "switch": ("Switch the two wolves", "入れ替える"),
    "no-switch": ("Leave them in place", "そのままにする"),
    "wolves": ("Lay the wolves", "オオカミを並べる"),
    "arrows": ("Point the arrows", "矢印の向きを決める"),
    "deal": ("Deal", "配る"),
    "first": ("Pick the first player", "先攻を決める"),
    "blind": ("Pick the card drawn blind", "引かれるカードを決める"),
}


def _action(action: Action, say: Voice) -> str:
    match action:
        case actions.Draw(_, "blind"):
            return say("Draw blind", "見えないカードを引く")
        case actions.Draw(_, position):
            return say(f"Draw position {position}", f"{position}番を引く")
        case actions.Set(_, one, other):
            two = say.join(
                _pick(pick, None, say) if isinstance(pick, int) else name(pick, say)
                for pick in (one, other)
            )
            return say(f"Set {two}", f"{two}をセットする")
        case actions.Peek(_, one, other):
            return say(f"Peek at wolves {one} and {other}", f"{one}番と{other}番のオオカミを見る")
    return say(*_LABELS[action.verb])


WORDS = Words(
    title=("Babakobuta", "ババコブタ"),
    credit=("A game for two, by MouB.", "ムーブ作の2人用ゲームです。"),
    primer=(
        "Each player guards three pigs. You see only the cards that you hold inward; those that "
        "you hold outward face your opponent. Each day, both draw a card from the other and set "
        "two. A pair of straw, wood or brick is a house of strength 1, 2 or 3. Then a wolf may "
        "come, and eats a pig for each point by which it beats your house. Most pigs wins.",
        "3匹のコブタを守るゲームです。自分の手札で見えるのは内向きのカードだけで、外向きのカードは"
        "相手に見えています。毎日、相手から1枚引いて2枚をセットします。藁・木・レンガのペアは、"
        "強さ1・2・3の家になります。オオカミが来ると、攻撃力が家の強さを上回った分だけコブタが"
        "食べられます。コブタが多く残ったほうの勝ちです。",
    ),
    options={
        "swap_steals_dream": ("A swap takes the dream with it", "交換で予知夢の効果も奪える"),
        "secret_switch": ("Switching the wolves is secret", "オオカミの入れ替えを秘密にする"),
        "dream_always_costs": ("A dream costs even without a peek", "見なくても予知夢の代償を払う"),
    },
    prompts={
        "draw": ("Draw one of your opponent's cards.", "相手のカードを1枚引いてください。"),
        "set": ("Set two of your cards.", "手札から2枚セットしてください。"),
        "swap": (
            "Swap your set cards for your opponent's?",
            "セットしたカードを相手と交換しますか？",
        ),
        "peek": (
            "Peek at two wolves? Your inward cards would turn outward.",
            "オオカミを2枚見ますか？　見ると内向きの手札は外向きになります。",
        ),
        "switch": ("Switch the two wolves?", "2枚のオオカミを入れ替えますか？"),
    },
    refusals={
        "trade.choice": "その位置や向きのカードは、相手の手札にありません。",
        "set.choice": "手札にある別々の2枚を選んでください。",
        "dream.peek": "伏せてある別々のオオカミカードを2枚選んでください。",
    },
    card=name,
    event=_event,
    action=_action,
    pauses_at=(events.DayBegan,),
    is_minor=lambda event: isinstance(event, events.Reached),
)
