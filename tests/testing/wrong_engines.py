"""Engines that are each wrong in one plausible way: the spec, with one passage replaced.

To watch one fail: cardrules conform -- python -m tests.testing.wrong_engines NAME
"""

import sys
from typing import NamedTuple

from tests.support.spec_engine import server


class Fault(NamedTuple):
    clause: str  # the one that it breaks
    module: str
    right: str
    wrong: str

    @property
    def game(self):
        return "babakobuta" if self.module.startswith("babakobuta") else "bakabakashika"

    @property
    def change(self):
        return self.module, self.right, self.wrong


def deer(clause, module, right, wrong):
    return Fault(clause, f"bakabakashika.{module}", right, wrong)


def pigs(clause, module, right, wrong):
    return Fault(clause, f"babakobuta.{module}", right, wrong)


FAULTS = {
    "pattern-not-mirrored": deer(
        "point.pattern", "going_out", "reversed(table.hands[target])", "table.hands[target]"
    ),
    "caller-may-declare": deer(
        "declare.not-the-caller", "going_out", "if seat == table.caller:", "if False:"
    ),
    "red-is-no-horse": deer(
        "cards.red-is-a-horse", "setup", 'if face == "deer" else', 'if face != "blue" else'
    ),
    "wrong-reward-band": deer(
        "reward.cards", "rewards", "table.players <= 4", "table.players <= 5"
    ),
    "wrong-deck-band": deer("setup.deck", "setup", "table.players <= 7", "table.players <= 6"),
    "genius-calls-first": deer(
        "setup.first-caller", "setup", "caller = table.fool", "caller = table.genius"
    ),
    "umashi-twice": deer(
        "call.no-second-umashi", "calls", 'last_call == "umashi"', 'last_call == "never"'
    ),
    "call-passes-anticlockwise": deer(
        "call.next-caller", "calls", "in clockwise if", "in clockwise[-2::-1] if"
    ),
    "a-horse-may-be-discarded": deer(
        "shikashi.discard", "calls", "not in deer_positions(table, action.seat)", "> 4"
    ),
    "new-card-at-the-left": deer(
        "hand.order",
        "setup",
        "    hand.append(card)",
        "    hand.insert(len(hand) - (len(hand) == 4), card)",
    ),
    "slots-never-reused": deer(
        "field.slots", "setup", "in count() if", "in count(max(table.slots, default=0)) if"
    ),
    "shuffle-keeps-flips": deer(
        "hand.deer-shuffle", "setup", "        card.front_inward = True", "        pass"
    ),
    "late-points-count": deer(
        "point.late", "going_out", "table.pointing.pointed_at.add(target)", "pass"
    ),
    "one-winner-always": deer("point.late", "going_out", "table.one_winner_per_call and ", ""),
    "retort-costs-nothing": deer(
        "point.wrong", "going_out", "        table.owe_shuffle(seat)\n", ""
    ),
    "bomb-always-on": deer("bomb.trigger", "bomb", "not table.bomb or ", ""),
    "bomb-one-ranks-first": deer(
        "bomb.one",
        "bomb",
        "    table.out.insert(rank, fool)",
        '    table.out.insert(0 if case == "bomb.one" else rank, fool)',
    ),
    "bomb-two-takes-the-worse-rank": deer(
        "bomb.two", "bomb", "rank = min(", 'rank = (max if case == "bomb.two" else min)('
    ),
    "bomb-three-brings-one-back": deer(
        "bomb.three",
        "bomb",
        '"bomb.three", fool, others_out)',
        '"bomb.three", fool, others_out[-1:])',
    ),
    "no-shuffle-after-coming-back": deer(
        "bomb.return", "bomb", "    table.owe_shuffle(seat)\n", ""
    ),
    "a-seat-that-retorted-and-came-back-is-asked-again": deer(
        "bomb.one",
        "bomb",
        "    table.out.insert(rank, fool)",
        "    table.out.insert(rank, fool)\n"
        "    if table.race and table.race.asks == 'point':\n"
        "        heard = table.pointing.pointed_at & table.pointing.gone_out\n"
        "        table.race.seats += [seat for seat in seats if seat in heard]",
    ),
    "ranks-are-the-seats-in-order": deer(
        "end.titles", "end", "[order.index(seat) for seat in table.seats]", "order"
    ),
    "a-sealed-choice-leaks": deer(
        "call.together", "sight", " if seat == viewer else None for seat", " for seat"
    ),
    "the-field-leaks": deer(
        "hand.sight", "sight", '"card": None', '"card": table.slots[slot].name'
    ),
    "the-taker-sees-the-back": deer(
        "shikashi.take",
        "calls",
        "face=partial(face_at, table, action.seat, 4)",
        "face=table.hands[action.seat][4].name",
    ),
    "a-stopped-race-is-not-yours": Fault(
        "turn.interrupted", "general", 'Refused("turn.interrupted")', 'Refused("turn.not-yours")'
    ),
    "typhoon-skips-set-cards": pigs(
        "wolf.typhoon", "wolves", "player.hand + player.placed", "player.hand"
    ),
    "set-straw-counted": pigs(
        "end.straw", "end", "names(player.hand)", "names(player.hand + player.placed)"
    ),
    "outward-straw-not-counted": pigs(
        "end.straw", "end", "names(player.hand)", "names(player.inward)"
    ),
    "first-player-sets-first": pigs(
        "set.order", "day", "reversed(table.first_and_second())", "table.first_and_second()"
    ),
    "pairs-return-inward": pigs("cleanup.return", "wolves", "pair(player) is not None", "False"),
    "pigs-go-below-none": pigs("wolf.attack", "wolves", "min(player.pigs, max(", "min(9, max("),
    "first-player-alternates": pigs(
        "cleanup.next-first", "wolves", "table.first = wolf.arrow", "table.first = 1 - table.first"
    ),
    "swap-always-steals-the-dream": pigs(
        "swap.before-dream", "effects", " and table.swap_steals_dream", ""
    ),
    "dreams-are-free": pigs(
        "dream.price", "effects", "    cards = dreamer.inward", "    cards = []"
    ),
    "a-lone-wolf-may-be-peeked-at": pigs(
        "dream.peek", "effects", "len(face_down) < 2", "len(face_down) < 1"
    ),
    "arrows-stay-put": pigs(
        "dream.switch",
        "effects",
        "table.wolves[one], table.wolves[other] = table.wolves[other], table.wolves[one]",
        "a, b = table.wolves[one], table.wolves[other]; a.name, b.name = b.name, a.name",
    ),
    "dreamers-cards-go-outward-unsorted": pigs(
        "dream.price",
        "effects",
        "    cards = dreamer.inward",
        "    cards = [card for card in dreamer.hand if card.facing == dreamer.seat]",
    ),
    "the-secret-switch-leaks": pigs(
        "dream.switch", "effects", "None if table.secret_switch and", "None if False and"
    ),
    "a-drawn-card-leaks": pigs("trade.inward", "day", "if viewer == card.facing else None", ""),
}

#: No worked example goes where these go wrong.
SUBTLE_FAULTS = {
    "a-face-up-wolf-may-be-peeked-at-late": pigs(
        "dream.peek", "effects", "if not wolf.face_up]", "if not wolf.face_up or table.day == 3]"
    ),
    "seven-seats-forget-a-wrong-point": deer(
        "point.late",
        "going_out",
        "    table.pointing.pointed_at.add(target)",
        "    table.pointing.pointed_at.add(target % 6)",
    ),
    "only-six-seats-ever-call": deer(
        "call.next-caller",
        "calls",
        "table.seats[table.caller + 1 :]",
        "table.seats[table.caller + 1 : 6]",
    ),
}

if __name__ == "__main__":
    for reply in server(*(FAULTS | SUBTLE_FAULTS)[sys.argv[1]].change).serve(sys.stdin):
        print(reply, flush=True)
