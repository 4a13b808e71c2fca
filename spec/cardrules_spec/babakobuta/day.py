"""Trade, set and open

The first three phases of a day. Opening, the wolf and clean-up need no step of their own: they
follow from the last choice of the day.
"""

from collections.abc import Sequence

from cardrules_spec.asking import Action, Json, Play, Refused, Viewer, ask, by_chance, take_named
from cardrules_spec.at_work import takes_effect
from cardrules_spec.babakobuta import headings
from cardrules_spec.babakobuta.run_ups import CALM, START, TRADE, set_up
from cardrules_spec.babakobuta.setup import hold
from cardrules_spec.babakobuta.tabletop import House, Player, Tabletop, names
from cardrules_spec.clauses import Ruling, clause
from cardrules_spec.examples import ONLOOKER, asked, bag, example, legal, refused, row, sees, told


@clause(
    "trade.order",
    "A day begins with the trade",
    "A day has five phases: trade, set, open, wolf and clean-up. In the trade, each player draws "
    "one card from the other's hand.",
    Ruling(
        gap="Who draws first in the trade?",
        choice="The first player.",
        others="The second player could draw first, as it sets first, or both could draw at once.",
        reason="The rulebook spells out the one phase in which the second player leads, so we "
        "take the first player to lead elsewhere.",
    ),
    example(
        "Seat 0 is first and has drawn, so seat 1 draws now.",
        START + "0 draw 0",
        asked("single", "draw", 1),
        refused("0 draw 0", "turn.not-yours"),
    ),
    example(
        "Seat 1 is first on day 2, so it draws first.",
        START + f"{TRADE}; 1 set wood wood; 0 set brick brick",
        asked("single", "draw", 1),
    ),
    heading=headings.TRADE,
)
def trade(table: Tabletop) -> Play[None]:
    for player in table.first_and_second():
        takes_effect()
        yield from draw(table, player)


@clause(
    "trade.choice",
    "Which card may be drawn",
    "The drawer may take any card of the opponent's hand.",
    Ruling(
        gap="How is the card to be drawn named?",
        choice="An outward card by its position. For an inward one the drawer says `blind`, and "
        "chance picks among them. Both players then know which it was, and so an onlooker is told "
        "too. Any other draw is refused under this clause.",
        others="The drawer could point at a particular inward card.",
        reason="Their holder may mix them, so pointing at one would be no better than chance.",
    ),
    Ruling(
        gap="May the second player draw back the card that it has just lost?",
        choice="Yes, if a blind draw happens to get it.",
        others="That card could be kept aside until both have drawn.",
        reason="The rulebook puts a drawn card straight into the hand, and lets any card of a "
        "hand be drawn.",
    ),
    example(
        "Seat 1 shows four cards, so seat 0 has five choices.",
        START,
        legal(0, "draw 0", "draw 1", "draw 2", "draw 3", "draw blind"),
        refused("0 draw 4", "trade.choice"),
    ),
    example(
        "Seat 1 draws blind, and may get back the brick that it has just lost.",
        START + "0 draw 0; 1 draw blind",
        bag(1, straw=1, brick=2),
    ),
    example(
        "Seat 0 draws blind and gets the wood. Seat 1 knows what it has lost.",
        START + "0 draw blind; * blind wood",
        told(0, "drew-blind", seat=0, card="wood"),
        told(1, "drew-blind", seat=0, card="wood"),
    ),
    example(
        "Seat 1 paid for a dream on day 1, so on day 2 it has no inward card to lose.",
        set_up("rest eldest middle typhoon rest youngest rest", arrows="0 0 0 0 0 0 0")
        + "0 draw 0; 1 draw 3; 1 set dream 2; 0 set straw brick; 1 peek 0 4; 1 no-switch",
        sees(1, "hands.1.inward", []),
        refused("0 draw blind", "trade.choice"),
    ),
    heading=headings.TRADE,
)
def draw(table: Tabletop, player: Player) -> Play[None]:
    opponent = table.opponent(player)

    def check(action: Action) -> None:
        [choice] = action.words
        if not (opponent.inward if choice == "blind" else choice < len(opponent.outward)):
            raise Refused("trade.choice")

    [choice] = (yield from ask(player.seat, "draw", check)).words
    if choice == "blind":
        table.tell("reached", seat=player.seat)
        [name] = yield from by_chance("blind", names(opponent.inward), 1)
        keep_drawn(player, opponent, take_named(opponent.inward, name))
        table.tell("drew-blind", seat=player.seat, card=name)
    else:
        card = opponent.outward[choice]
        keep_drawn(player, opponent, card)
        table.tell(
            "drew",
            seat=player.seat,
            position=choice,
            card=lambda viewer: card.name if viewer == card.facing else None,
        )


@clause(
    "trade.inward",
    "A drawn card is held inward",
    "A drawn card joins the drawer's hand inward. So a player who loses an outward card does not "
    "learn what it was.",
    example(
        "Seat 0 takes the brick. Seat 1 knows only that position 0 has gone.",
        START + "0 draw 0",
        sees(0, "hands.0.inward", row("straw brick brick")),
        told(0, "drew", seat=0, position=0, card="brick"),
        told(1, "drew", seat=0, position=0, card=None),
    ),
    example(
        "Seat 0 has drawn the dream, so seat 1 may get it by a blind draw.",
        START + "0 draw 3; 1 draw blind",
        bag(1, straw=1, brick=1, dream=1),
    ),
    heading=headings.TRADE,
)
def keep_drawn(player: Player, opponent: Player, card: House) -> None:
    opponent.hand.remove(card)
    hold(player, card, outward=False)


@clause(
    "set.order",
    "The second player sets first",
    "The second player sets two of its cards face down on the table. Then the first player does.",
    example(
        "Seat 0 is first, so seat 1 sets before it.",
        START + TRADE,
        asked("single", "set", 1),
        refused("0 set brick brick", "turn.not-yours"),
    ),
    example(
        "Seat 1 has set, so it is seat 0's turn.",
        START + f"{TRADE}; 1 set wood wood",
        asked("single", "set", 0),
    ),
    example(
        "Once both have set, the day runs on.",
        START + f"{TRADE}; 1 set wood wood; 0 set brick brick",
        sees(ONLOOKER, "day", 2),
    ),
    heading=headings.SET,
)
def set_cards(table: Tabletop) -> Play[None]:
    for player in reversed(table.first_and_second()):
        takes_effect()
        yield from set_two(table, player)


def set_two(table: Tabletop, player: Player) -> Play[None]:
    def check(action: Action) -> None:
        chosen(player, action.words)

    action = yield from ask(player.seat, "set", check)
    player.placed = chosen(player, action.words)
    for card in player.placed:
        player.hand.remove(card)
        show(player, card)

    def seen(viewer: Viewer) -> list[Json]:
        return [
            {
                "position": pick if isinstance(pick, int) else None,
                "card": card.name if viewer in card.shown_to else None,
            }
            for pick, card in zip(action.words, player.placed, strict=True)
        ]

    table.tell("placed", seat=player.seat, cards=seen)


@clause(
    "set.choice",
    "Which cards may be set",
    "Any two cards of the hand may be set.",
    Ruling(
        gap="How are the cards to be set named?",
        choice="An inward card by its name, and cards of one name are alike. An outward card by "
        "its position, and its holder does not see it. Both positions are read before the hand "
        "closes up. Picks that are not two cards of the hand are refused under this clause.",
        others="A player could look at an outward card as it sets it.",
        reason="The rulebook has the cards set face down, and never lets a holder look at an "
        "outward one.",
    ),
    example(
        "Seat 1 holds one straw and two woods inward, and three cards outward.",
        START + TRADE,
        refused("1 set straw straw", "set.choice"),
        refused("1 set wood brick", "set.choice"),
        refused("1 set 1 1", "set.choice"),
        refused("1 set wood 3", "set.choice"),
        legal(
            1,
            *("set straw wood", "set straw 0", "set straw 1", "set straw 2"),
            *("set wood wood", "set wood 0", "set wood 1", "set wood 2"),
            *("set 0 1", "set 0 2", "set 1 2"),
        ),
    ),
    example(
        "Seat 1 sets positions 0 and 1 without seeing them, and keeps the dream.",
        START + f"{TRADE}; 1 set 0 1",
        sees(1, "placed.1", row("? ?")),
        sees(0, "hands.1.outward", row("dream")),
    ),
    example(
        "Positions 0 and 1 were seat 1's straw and swap. It has them inward on day 2, with the "
        "swap that it draws.",
        CALM + f"{TRADE}; 1 set 0 1; 0 set brick brick; 1 draw 1; 0 draw blind",
        bag(1, straw=2, wood=2, swap=2),
    ),
    heading=headings.SET,
)
def chosen(player: Player, picks: Sequence[str | int]) -> list[House]:
    cards: list[House] = []
    for pick in picks:
        if isinstance(pick, int):
            matches = player.outward[pick : pick + 1]
        else:
            matches = [card for card in player.inward if card.name == pick]
        unused = [card for card in matches if card not in cards]
        if not unused:
            raise Refused("set.choice")
        cards.append(unused[0])
    return cards


@clause(
    "set.show",
    "Showing a card as it is set",
    "The second player shows an inward card to the opponent as it sets it. The opponent could "
    "already see an outward one, so the first player knows both of the second's cards before it "
    "chooses.",
    Ruling(
        gap="Who else sees a card that is shown as it is set, and must the first player show too?",
        choice="Any onlooker sees it. The first player's inward cards count as shown as well.",
        others="A shown card could be kept from onlookers.",
        reason="Both players know it, so it is no secret. The first player's cards are opened at "
        "once anyway.",
    ),
    example(
        "Seat 1 sets its wood and position 2. Seat 0 knows both; seat 1 knows only the wood.",
        START + f"{TRADE}; 1 set wood 2",
        sees(0, "placed.1", row("wood dream")),
        sees(1, "placed.1", row("wood ?")),
        sees(ONLOOKER, "placed.1", row("wood ?")),
    ),
    heading=headings.SET,
)
def show(player: Player, card: House) -> None:
    card.shown_to = {0, 1, ONLOOKER} if card.facing == player.seat else {card.facing}
    card.facing = None


@clause(
    "open.reveal",
    "Opening the set cards",
    "All four set cards are turned face up together.",
    example(
        "Seat 1 learns that it set a straw and a swap.",
        START + f"{TRADE}; 1 set 0 1; 0 set brick brick",
        told(1, "opened", cards=[row("brick brick"), row("straw swap")]),
    ),
    heading=headings.OPEN,
)
def open_cards(table: Tabletop) -> None:
    for player in table.players:
        for card in player.placed:
            card.shown_to = {0, 1, ONLOOKER}
    table.tell("opened", cards=[names(player.placed) for player in table.players])
