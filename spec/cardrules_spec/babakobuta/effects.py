"""Pairs

The last part of the open phase: houses, the swap and the dream.
"""

from cardrules_spec.asking import Action, Play, Refused, ask, offer
from cardrules_spec.at_work import takes_effect
from cardrules_spec.babakobuta import headings
from cardrules_spec.babakobuta.run_ups import (
    BRICK_AND_WOOD,
    CALM,
    SEVENTH_DAY,
    START,
    SWAP_AND_DREAM,
    SWAP_AND_WOOD,
    TRADE,
    set_up,
)
from cardrules_spec.babakobuta.setup import hold
from cardrules_spec.babakobuta.tabletop import Player, Tabletop, names
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import (
    ONLOOKER,
    asked,
    bag,
    ends,
    example,
    legal,
    refused,
    row,
    sees,
    told,
)

DREAMING = CALM + f"{SWAP_AND_DREAM}; 0 no-swap"


def use_pairs(table: Tabletop) -> Play[None]:
    if any(pair(player) for player in table.players):
        takes_effect("open.pair")
    swapper, dreamer = who_set(table, "swap"), who_set(table, "dream")
    if swapper:
        swapped = yield from offer_swap(table, swapper)
        if dreamer:
            dreamer = dreamer_after_swap(table, dreamer, swapped)
    if dreamer:
        yield from offer_peek(table, dreamer)


def who_set(table: Tabletop, name: str) -> Player | None:
    return next((player for player in table.players if pair(player) == name), None)


@clause(
    "open.pair",
    "What makes a pair",
    "A player who set two cards of the same name has a *pair*, and gets its effect. The player "
    "who set the dream pair is the *dreamer*.",
    example(
        "Seat 1 set both dreams, and is asked whether to peek.",
        CALM + "0 draw 0; 1 draw 3; 1 set dream 2; 0 set brick brick",
        asked("single", "peek", 1),
    ),
    example(
        "Each sets a swap and a dream, which is no pair, so the day runs on to its end.",
        CALM + f"{TRADE}; 1 set 1 2; 0 set 1 2",
        sees(ONLOOKER, "day", 2),
    ),
    heading=headings.OPEN,
    sometimes=True,
)
def pair(player: Player) -> str | None:
    one, other = names(player.placed)
    return one if one == other else None


@clause(
    "open.house",
    "The strength of a house",
    "A pair of straw is a house of *strength* 1, a pair of wood 2, and a pair of brick 3. Any "
    "other two cards have strength 0. A house stands for that day only.",
    example(
        "Against the eldest, seat 0's brick has strength 3 and seat 1's wood has 2.",
        START + BRICK_AND_WOOD,
        told(ONLOOKER, "attacked", seat=0, strength=3, lost=0),
        told(ONLOOKER, "attacked", seat=1, strength=2, lost=1),
    ),
    example(
        "Two straws have strength 1. A straw and a brick have none.",
        START + f"{TRADE}; 1 set straw 0; 0 set straw brick",
        told(ONLOOKER, "attacked", seat=0, strength=0, lost=3),
        told(ONLOOKER, "attacked", seat=1, strength=1, lost=2),
        ends([1, 0], [1], "end.pigs"),
    ),
    heading=headings.CONTENTS,
)
def strength(player: Player) -> int:
    return {"straw": 1, "wood": 2, "brick": 3}.get(pair(player) or "", 0)


@clause(
    "swap.effect",
    "The swap pair",
    "A player who set the swap pair may exchange its two set cards for the opponent's two.",
    example(
        "Seat 0 set both swaps, and chooses.",
        START + SWAP_AND_WOOD,
        legal(0, "swap", "no-swap"),
    ),
    example(
        "It declines, and so has no house against the eldest.",
        START + f"{SWAP_AND_WOOD}; 0 no-swap",
        sees(ONLOOKER, "pigs", [0, 2]),
        ends([1, 0], [1], "end.pigs"),
    ),
    example(
        "It swaps, and the wood house is now before seat 0.",
        START + f"{SWAP_AND_WOOD}; 0 swap",
        sees(ONLOOKER, "placed", [row("wood wood"), row("swap swap")]),
    ),
    heading=headings.CONTENTS,
)
def offer_swap(table: Tabletop, swapper: Player) -> Play[bool]:
    if not (yield from offer(table, swapper.seat, "swap")):
        return False
    exchange(table)
    table.tell("swapped", seat=swapper.seat)
    return True


@clause(
    "swap.keeps",
    "Swapped cards change owners",
    "After a swap, each player's strength, and the cards that it takes into its hand at clean-up, "
    "are those that now lie before it. The player who receives the swap pair cannot use it.",
    Ruling(
        gap="Do swapped cards go home at clean-up, and can the receiver swap back?",
        choice="No to both.",
        others="The exchange could last for the wolf phase only, or the swap pair could work "
        "again for its new owner.",
        reason="Nothing in the rulebook undoes the exchange, and effects belong to the player "
        "who made the pair.",
    ),
    example(
        "Seat 0 swaps and shelters in seat 1's wood house.",
        START + f"{SWAP_AND_WOOD}; 0 swap",
        sees(ONLOOKER, "pigs", [2, 0]),
        ends([0, 1], [0], "end.pigs"),
    ),
    example(
        "On a day of rest, seat 0 keeps the wood that it swapped for, and seat 1 gets the swaps.",
        CALM + f"{SWAP_AND_WOOD}; 0 swap",
        sees(1, "hands.0.outward", row("straw dream wood wood")),
        sees(0, "hands.1.outward", row("brick straw dream swap swap")),
        refused("1 swap", "turn.wrong-step"),
    ),
    example(
        "On the next day, seat 1 draws one of those woods from seat 0's hand.",
        CALM + f"{SWAP_AND_WOOD}; 0 swap; 1 draw 2; 0 draw blind",
        bag(1, straw=1, wood=1),
    ),
    heading=headings.CONTENTS,
    ours=True,
)
def exchange(table: Tabletop) -> None:
    one, other = table.players
    one.placed, other.placed = other.placed, one.placed


@clause(
    "swap.before-dream",
    "A swap comes before a dream",
    "If one player set the swap pair and the other the dream pair, the swap is decided first. "
    "The cards may change sides, but the player who set the dream pair is still the dreamer. "
    "With the option `swap_steals_dream`, a swap makes the swapper the dreamer instead.",
    Ruling(
        gap="What happens when the swap pair meets the dream pair?",
        choice="The swap goes first, and does not take the dream's effect with it.",
        others="The dream could go first, or its effect could pass with the cards.",
        reason="The rulebook gives an effect to the player who made the pair (揃えたプレイヤー). "
        "Deciding the swap first keeps a peek from informing it.",
        option="swap_steals_dream",
    ),
    example(
        "Seat 0 takes the dream cards, but seat 1 still dreams.",
        CALM + f"{SWAP_AND_DREAM}; 0 swap",
        asked("single", "peek", 1),
    ),
    example(
        "With `swap_steals_dream`, seat 0 dreams.",
        CALM.using(swap_steals_dream=True) + f"{SWAP_AND_DREAM}; 0 swap",
        asked("single", "peek", 0),
    ),
    example(
        "With `swap_steals_dream` but no swap, seat 1 still dreams.",
        DREAMING.using(swap_steals_dream=True),
        asked("single", "peek", 1),
    ),
    heading=headings.OPEN,
    ours=True,
)
def dreamer_after_swap(table: Tabletop, dreamer: Player, swapped: bool) -> Player:
    return table.opponent(dreamer) if swapped and table.swap_steals_dream else dreamer


@clause(
    "dream.peek",
    "The dream pair looks at two wolves",
    "The dreamer may choose any two wolf cards, and look at them without showing them.",
    Ruling(
        gap="Does the dreamer see the arrows on the wolves that it looks at?",
        choice="Yes, it sees both arrows.",
        others="It could learn only which wolves they are.",
        reason="The arrow is printed on the card that it is looking at.",
    ),
    Ruling(
        gap="Which wolves may the dreamer choose?",
        choice="Two different face-down ones, today's included. The opponent sees which. If "
        "fewer than two are face down, the dreamer is not asked. Any other choice is refused "
        "under this clause.",
        others="Face-up wolves could be chosen too, today's could be barred, or a last lone "
        "wolf could be looked at.",
        reason="A face-up wolf has nothing to reveal, and moving one would bring it back. "
        "Today's is still face down in the open phase, and reaching for a card cannot be hidden.",
    ),
    example(
        "Seat 1 looks at positions 1 and 2. Seat 0 sees only where it looked.",
        DREAMING + "1 peek 1 2",
        sees(1, "wolves.*.wolf", row("? eldest middle ? ? ? ?")),
        sees(1, "wolves.1.arrow", 0),
        sees(0, "wolves.*.wolf", row("? ? ? ? ? ? ?")),
        sees(0, "peeking", [1, 2]),
    ),
    example(
        "It must name two different wolves of the row.",
        DREAMING,
        refused("1 peek 3 3", "dream.peek"),
        refused("1 peek 0 7", "dream.peek"),
    ),
    example(
        "On day 7 only one wolf is face down, so seat 0's dream pair does nothing.",
        SEVENTH_DAY,
        asked("over", None),
    ),
    example(
        "Seat 1 declines to look, and the day's wolf card is turned up.",
        DREAMING + "1 no-peek",
        told(ONLOOKER, "wolf-came", position=0, wolf="rest", arrow=1),
    ),
    heading=headings.CONTENTS,
)
def offer_peek(table: Tabletop, dreamer: Player) -> Play[None]:
    face_down = [position for position, wolf in enumerate(table.wolves) if not wolf.face_up]
    if len(face_down) < 2:
        takes_effect()
        return

    def check(action: Action) -> None:
        one, other = action.words
        if one == other or one not in face_down or other not in face_down:
            raise Refused("dream.peek")

    action = yield from offer(table, dreamer.seat, "peek", check)
    if action:
        table.dreamer, table.peeking = dreamer.seat, list(action.words)
        wolves = [table.wolves[position] for position in action.words]
        table.tell(
            "peeked",
            seat=dreamer.seat,
            positions=list(action.words),
            wolves=lambda viewer: [w.name if viewer == dreamer.seat else None for w in wolves],
            arrows=lambda viewer: [w.arrow if viewer == dreamer.seat else None for w in wolves],
        )
        pay_for_dream(table, dreamer)
        yield from offer_switch(table, dreamer)
        table.dreamer, table.peeking = None, []
    elif table.dream_always_costs:
        pay_for_dream(table, dreamer)


@clause(
    "dream.price",
    "The price of a dream",
    "In return, the dreamer turns all the house cards that it holds outward.",
    Ruling(
        gap="Are the dreamer's set cards turned outward too?",
        choice="No. They lie on the table, and go back as `cleanup.return` says.",
        others="They could count as cards that it holds.",
        reason="The rulebook's way to face the opponent is a way of holding a card in the hand.",
    ),
    Ruling(
        gap="Does a dreamer who declines to peek still pay?",
        choice="Only with the option `dream_always_costs`. The price is paid on answering, and the "
        "cards go to the end of the outward ones, in card order.",
        others="The price could be due for making the pair, peek or no peek.",
        reason="The card offers the peek as something that a player can do, and attaches the price "
        "to it with a “but” (ただし). Against that, the open phase says flatly that a pair's "
        "effect "
        "is set off (効果を発動します). We go by the card, as the more particular text.",
        option="dream_always_costs",
    ),
    example(
        "Seat 1 peeks, and its straw and wood turn to face seat 0.",
        DREAMING + "1 peek 1 2",
        sees(0, "hands.1", {"inward": [], "outward": row("brick straw straw wood")}),
    ),
    example(
        "Seat 1 declines, and keeps them inward.",
        DREAMING + "1 no-peek",
        sees(1, "hands.1.inward", row("straw wood")),
    ),
    example(
        "With `dream_always_costs`, it pays although it declines.",
        DREAMING.using(dream_always_costs=True) + "1 no-peek",
        told(ONLOOKER, "turned-outward", seat=1, cards=row("straw wood")),
        sees(0, "hands.1.outward", row("brick straw straw wood dream dream")),
    ),
    example(
        "Seat 1's wood and straw turned outward in card order, so seat 0 draws the straw at "
        "position 2.",
        set_up("rest eldest middle typhoon rest youngest rest", arrows="0 0 0 0 0 0 0")
        + f"{SWAP_AND_DREAM}; 0 no-swap; 1 peek 1 2; 1 no-switch; 0 draw 2; 1 draw blind",
        bag(1, straw=2, brick=1),
    ),
    heading=headings.CONTENTS,
)
def pay_for_dream(table: Tabletop, dreamer: Player) -> None:
    cards = dreamer.inward
    for card in cards:
        dreamer.hand.remove(card)
        hold(dreamer, card, outward=True)
    table.tell("turned-outward", seat=dreamer.seat, cards=names(cards))


@clause(
    "dream.switch",
    "Switching the two wolves",
    "Having looked, the dreamer may make the two wolves change places.",
    Ruling(
        gap="Does the opponent see whether the two wolves changed places?",
        choice="Yes, unless the option `secret_switch` is on.",
        others="The dreamer could put both cards back so that nobody can tell.",
        reason="The rulebook makes only the looking private (自分だけ確認), and the row lies "
        "between the players.",
        option="secret_switch",
    ),
    example(
        "Seat 1 brings the middle wolf forward to today, and its arrow comes with it.",
        DREAMING + "1 peek 0 2; 1 switch",
        told(0, "switched", seat=1, positions=[0, 2], switched=True),
        told(0, "wolf-came", position=0, wolf="middle", arrow=0),
        asked("single", "draw", 0),
    ),
    example(
        "With `secret_switch`, seat 0 is not told what seat 1 did.",
        DREAMING.using(secret_switch=True) + "1 peek 1 2; 1 switch",
        told(0, "switched", seat=1, positions=[1, 2], switched=None),
        told(1, "switched", seat=1, positions=[1, 2], switched=True),
    ),
    example(
        "Seat 1 leaves them in place, so today's card is still the rest.",
        DREAMING + "1 peek 0 2; 1 no-switch",
        told(0, "wolf-came", position=0, wolf="rest", arrow=1),
        asked("single", "draw", 1),
    ),
    heading=headings.CONTENTS,
)
def offer_switch(table: Tabletop, dreamer: Player) -> Play[None]:
    switched = not (yield from ask(dreamer.seat, "switch")).declines
    one, other = table.peeking
    if switched:
        table.wolves[one], table.wolves[other] = table.wolves[other], table.wolves[one]
    table.tell(
        "switched",
        seat=dreamer.seat,
        positions=[one, other],
        switched=lambda viewer: (
            None if table.secret_switch and viewer != dreamer.seat else switched
        ),
    )
