"""Thirty model-written faults, made without sight of the conformance suite.

name: (game, clauses that could rightly be blamed, module, right, wrong)
"""

FAULTS = {
    # After a recall the fool takes the rank of the lower-numbered seat, not the better rank.
    "recall-takes-lower-seats-rank": (
        "bakabakashika",
        ("bomb.two",),
        "bakabakashika.bomb",
        "    rank = min(table.out.index(seat) for seat in seats)\n",
        "    rank = table.out.index(seats[0])\n",
    ),
    # A seat that went out in this call can be pointed at again once a bomb brings it back.
    "returned-seat-is-fresh-target": (
        "bakabakashika",
        ("point.late", "bomb.return"),
        "bakabakashika.going_out",
        "        or target in table.pointing.gone_out\n",
        "        or target in table.out\n",
    ),
    # With caller_may_misdeclare, a caller that owes a shuffle may declare in a scramble.
    "misdeclaring-caller-ignores-debt": (
        "bakabakashika",
        ("scramble.finish", "declare.needs-pattern"),
        "bakabakashika.scramble",
        "    if len(table.hands[action.seat]) != 5 or (action.seat in "
        "table.owing and not action.declines):\n",
        "    excused = table.caller_may_misdeclare and action.seat == table.caller\n"
        "    barred = action.seat in table.owing and not action.declines and not excused\n"
        "    if len(table.hands[action.seat]) != 5 or barred:\n",
    ),
    # With one_winner_per_call, a retort also makes every later point of the call late.
    "retort-uses-up-the-one-win": (
        "bakabakashika",
        ("point.late",),
        "bakabakashika.going_out",
        "        go_out(table, target)\n",
        "        table.pointing.someone_was_right = True\n        go_out(table, target)\n",
    ),
    # With scramble off, a seat that a bomb brings back is asked in the pointing race under way.
    "returned-seat-joins-pointing-race": (
        "bakabakashika",
        ("bomb.return", "law.hand-sizes", "shikashi.sequence"),
        "bakabakashika.bomb",
        "    table.out.insert(rank, fool)\n",
        "    table.out.insert(rank, fool)\n"
        "    if table.race and not table.scramble:\n"
        "        table.race.seats[:] = sorted({*table.race.seats, *seats})\n",
    ),
    # The next caller is sought among the seats that began the call, so a returned seat is skipped.
    "next-caller-from-stale-ring": (
        "bakabakashika",
        ("call.next-caller", "law.caller-passes"),
        "bakabakashika",
        '        if (yield from calls.call(table)) == "umashi":\n'
        "            yield from calls.umashi(table)\n"
        "        elif table.scramble:\n"
        "            yield from scramble.shikashi(table)\n"
        "        else:\n"
        "            yield from in_order.shikashi(table)\n"
        "        calls.pass_the_call(table)\n",
        "        began = table.seats_in()\n"
        '        if (yield from calls.call(table)) == "umashi":\n'
        "            yield from calls.umashi(table)\n"
        "        elif table.scramble:\n"
        "            yield from scramble.shikashi(table)\n"
        "        else:\n"
        "            yield from in_order.shikashi(table)\n"
        "        ring = [seat for seat in began if seat not in table.out] or table.seats_in()\n"
        "        table.caller = next((seat for seat in ring if seat > table.caller), ring[0])\n"
        '        table.tell("new-caller", seat=table.caller)\n',
    ),
    # A seat that declares in a scramble leaves the targets, so a point at it has the wrong refusal.
    "declared-seat-is-no-target": (
        "bakabakashika",
        ("point.late", "point.window", "scramble.point"),
        "bakabakashika.going_out",
        "    else:\n        go_out(table, seat)\n",
        "    else:\n"
        "        table.pointing.discarded = [each for each in "
        "table.pointing.discarded if each != seat]\n"
        "        go_out(table, seat)\n",
    ),
    # At a forfeit, a seat that is out but has not yet scattered its cards is ranked as still in.
    "forfeit-before-scatter-loses-place": (
        "bakabakashika",
        ("end.forfeit",),
        "refereeing",
        "    out = [other for other in table.out if other != seat]\n",
        "    out = [other for other in table.out if other != seat and not table.hands[other]]\n",
    ),
    # A forfeit while a retort is awaited leaves the wrong pointer in every view.
    "forfeit-leaves-pointer": (
        "bakabakashika",
        ("end.forfeit",),
        "bakabakashika.tabletop",
        "        self.sealed, self.pointing = {}, Pointing()\n",
        "        self.sealed = {}\n",
    ),
    # When a seat that is out forfeits, the seats that went out after it do not move up.
    "forfeit-leaves-gap-in-ranks": (
        "bakabakashika",
        ("end.forfeit",),
        "refereeing",
        "    ranks = [out.index(other) if other in out else len(out) for other in table.seats]\n",
        "    ranks = [table.out.index(other) if other in out else len(out) for "
        "other in table.seats]\n",
    ),
    # A position whose field has exactly 40 slots is refused.
    "field-of-forty-refused": (
        "bakabakashika",
        ("position.lawful",),
        "bakabakashika.position",
        "        or max(table.slots, default=0) >= 40\n",
        "        or max(table.slots, default=0) >= 39\n",
    ),
    # A position that gives a hand to a seat that is out is refused by the clause, not by the law.
    "out-seat-with-hand-wrong-clause": (
        "bakabakashika",
        ("position.lawful", "law.hand-sizes"),
        "bakabakashika.position",
        "        or len(set(table.out)) < len(table.out)\n",
        "        or len(holders) + len(table.out) != table.players\n",
    ),
    # The event that tells of a position lists the seats that are out by number, not by rank.
    "arranged-sorts-out": (
        "bakabakashika",
        ("position.sight", "position.at-rest", "law.nothing-missed"),
        "bakabakashika.position",
        "        out=list(table.out),\n",
        "        out=sorted(table.out),\n",
    ),
    # Seats that a bomb brought back draw clockwise from the caller, not in seat order.
    "draws-go-round-from-caller": (
        "bakabakashika",
        ("scramble.end", "shikashi.sequence", "bomb.return"),
        "bakabakashika.calls",
        "    for seat in table.seats_in():\n        if not table.hands[seat]:\n",
        "    for seat in sorted(table.seats_in(), key=lambda seat: (seat - "
        "table.caller) % table.players):\n"
        "        if not table.hands[seat]:\n",
    ),
    # A seat that already owes a shuffle and then loses to a retort is not said to owe one again.
    "second-debt-not-told": (
        "bakabakashika",
        ("point.wrong", "point.still-in"),
        "bakabakashika.tabletop",
        "        self.owing.add(seat)\n",
        "        if seat in self.owing:\n            return\n        self.owing.add(seat)\n",
    ),
    # An answer to a race that has stopped for a recall is refused as out of turn, not interrupted.
    "recall-does-not-interrupt": (
        "bakabakashika",
        ("turn.interrupted", "turn.not-yours"),
        "general",
        '        raise Refused("turn.interrupted")\n',
        '        if question.kind == "chance" or question.asks == "retort":\n'
        '            raise Refused("turn.interrupted")\n',
    ),
    # A full hand that reaches for an empty slot in a scramble is refused for the slot, not the
    # hand.
    "empty-slot-checked-before-full-hand": (
        "bakabakashika",
        ("scramble.take", "shikashi.take"),
        "bakabakashika.scramble",
        "    if len(table.hands[action.seat]) != 4:\n",
        "    needs_card(table, action)\n    if len(table.hands[action.seat]) != 4:\n",
    ),
    # With one_winner_per_call, pointing opens again after a bomb that brings anyone back.
    "bomb-reopens-pointing": (
        "bakabakashika",
        ("point.late",),
        "bakabakashika.bomb",
        "    table.out.insert(rank, fool)\n",
        "    table.out.insert(rank, fool)\n    table.pointing.someone_was_right = False\n",
    ),
    # A fool in seat 0 is taken for no fool at all when the bomb is checked.
    "fool-in-seat-zero-has-no-bomb": (
        "bakabakashika",
        ("bomb.trigger",),
        "bakabakashika.bomb",
        "    if not table.bomb or pointer != table.fool:\n",
        "    if not (table.bomb and table.fool) or pointer != table.fool:\n",
    ),
    # With dream_always_costs, a dreamer pays on day 7, although it is not asked to peek.
    "last-day-dream-costs": (
        "babakobuta",
        ("dream.price", "dream.peek"),
        "babakobuta.effects",
        "    if len(face_down) < 2:\n",
        "    if len(face_down) < 2:\n"
        "        if table.dream_always_costs:\n"
        "            pay_for_dream(table, dreamer)\n",
    ),
    # The dreamer is not asked on day 6, when exactly two wolves are face down.
    "no-peek-on-day-six": (
        "babakobuta",
        ("dream.peek",),
        "babakobuta.effects",
        "    if len(face_down) < 2:\n",
        "    if len(table.wolves) - table.day < 2:\n",
    ),
    # Nobody is told of the dream's price when the dreamer holds no inward card.
    "empty-price-not-told": (
        "babakobuta",
        ("dream.price",),
        "babakobuta.effects",
        "    cards = dreamer.inward\n",
        "    cards = dreamer.inward\n    if not cards:\n        return\n",
    ),
    # With dream_always_costs, a declined peek is paid for by whoever has the dreams after a swap.
    "declined-dream-billed-to-holder": (
        "babakobuta",
        ("dream.price", "swap.before-dream"),
        "babakobuta.effects",
        "    elif table.dream_always_costs:\n        pay_for_dream(table, dreamer)\n",
        "    elif table.dream_always_costs:\n"
        '        pay_for_dream(table, who_set(table, "dream"))\n',
    ),
    # Switching two rest cards is skipped as pointless, so their arrows stay where they were.
    "two-rests-do-not-switch": (
        "babakobuta",
        ("dream.switch", "setup.arrows"),
        "babakobuta.effects",
        "    if switched:\n",
        "    if switched and table.wolves[one].name != table.wolves[other].name:\n",
    ),
    # A position with all three brothers gone is accepted if the typhoon is still face down.
    "typhoon-counts-as-brother-to-come": (
        "babakobuta",
        ("position.lawful",),
        "babakobuta.position",
        "        and any(wolf.name in ATTACK and not wolf.face_up for wolf in table.wolves)\n",
        '        and any(wolf.name != "rest" and not wolf.face_up for wolf in table.wolves)\n',
    ),
    # A position on day 2 is accepted although its first player goes against day 1's arrow.
    "day-two-position-ignores-arrow": (
        "babakobuta",
        ("law.first-follows-arrow", "position.lawful"),
        "babakobuta.laws",
        'table["day"] < 2 or',
        'table["day"] <= 2 or',
    ),
    # After a forfeit in mid-peek, the dreamer no longer sees the two wolves that it was looking at.
    "forfeit-hides-peeked-wolves": (
        "babakobuta",
        ("end.forfeit", "dream.peek"),
        "babakobuta.sight",
        "    if wolf.face_up or (position in table.peeking and viewer == table.dreamer):\n",
        "    looking = position in table.peeking and viewer == table.dreamer "
        "and not table.outcome\n"
        "    if wolf.face_up or looking:\n",
    ),
    # A blind draw that can only get one kind of card is settled without a chance step.
    "certain-blind-draw-skips-chance": (
        "babakobuta",
        ("trade.choice", "chance.possible"),
        "babakobuta.day",
        '        [name] = yield from by_chance("blind", names(opponent.inward), 1)\n',
        "        bag = names(opponent.inward)\n"
        "        [name] = bag[:1] if len(set(bag)) == 1 else (yield from "
        'by_chance("blind", bag, 1))\n',
    ),
    # A player that holds all six cards outward cannot set the one at position 5.
    "sixth-outward-card-cannot-be-set": (
        "babakobuta",
        ("set.choice",),
        "babakobuta.day",
        "            matches = player.outward[pick : pick + 1]\n",
        "            matches = player.outward[:5][pick : pick + 1]\n",
    ),
    # With equal pigs and no straw in either hand, seat 1 wins instead of the game being drawn.
    "no-straw-at-all-is-no-draw": (
        "babakobuta",
        ("end.draw", "end.straw"),
        "babakobuta.end",
        "    if one == other:\n        yield from draw(table)\n",
        "    if one and one == other:\n        yield from draw(table)\n",
    ),
}
