"""Thirty model-written faults, made without sight of the conformance suite.

name: (game, clauses that could rightly be blamed, module, right, wrong)
"""

FAULTS = {
    # After a recall the fool takes the rank of the lower-numbered seat, not the better rank.
    "recall-ranks-by-lower-seat": (
        "bakabakashika",
        ("bomb.two",),
        "bakabakashika.bomb",
        "    rank = min(table.out.index(seat) for seat in seats)\n",
        "    rank = table.out.index(seats[0])\n",
    ),
    # A seat that went out in this call stops being a late target once a bomb brings it back.
    "returned-seat-not-late": (
        "bakabakashika",
        ("point.late", "bomb.return"),
        "bakabakashika.going_out",
        "        or target in table.pointing.gone_out\n",
        "        or target in table.out\n",
    ),
    # Seats that a bomb brought back draw clockwise from the caller, not in seat order.
    "draws-go-round-from-caller": (
        "bakabakashika",
        ("scramble.end", "shikashi.sequence", "bomb.return"),
        "bakabakashika.calls",
        "    for seat in table.seats_in():\n        if not table.hands[seat]:\n",
        "    for seat in sorted(table.seats_in(), key=lambda s: (s - table.caller) % "
        "table.players):\n"
        "        if not table.hands[seat]:\n",
    ),
    # With `caller_may_misdeclare`, a caller who owes a shuffle may still declare in a scramble.
    "misdeclaring-caller-may-owe": (
        "bakabakashika",
        ("scramble.finish",),
        "bakabakashika.scramble",
        "    if len(table.hands[action.seat]) != 5 or (action.seat in table.owing and "
        "not action.declines):\n",
        "    excused = table.caller_may_misdeclare and action.seat == table.caller\n"
        "    owes = action.seat in table.owing and not excused\n"
        "    if len(table.hands[action.seat]) != 5 or (owes and not action.declines):\n",
    ),
    # With `one_winner_per_call`, a retort also makes every later point of that call late.
    "retort-is-the-one-winner": (
        "bakabakashika",
        ("point.late",),
        "bakabakashika.going_out",
        '        table.tell("retorted", seat=target, pointer=seat)\n',
        '        table.tell("retorted", seat=target, pointer=seat)\n'
        "        table.pointing.someone_was_right = True\n",
    ),
    # A seat that had no deer to discard and then goes out by a point still owes its shuffle.
    "no-deer-winner-still-owes": (
        "bakabakashika",
        ("out.scatter", "law.shuffles-are-paid"),
        "bakabakashika.going_out",
        "    table.owing.discard(seat)\n    if seat in table.pointing.discarded:\n",
        "    if seat in table.pointing.discarded:\n        table.owing.discard(seat)\n",
    ),
    # When the caller declares in a scramble, the shuffles that others owe are made at once too.
    "caller-pays-everyones-shuffles": (
        "bakabakashika",
        ("declare.not-the-caller", "scramble.end", "scramble.finish"),
        "bakabakashika.going_out",
        "    table.owe_shuffle(seat)\n    yield from deer_shuffle(table, seat)\n",
        "    table.owe_shuffle(seat)\n"
        "    for debtor in sorted(table.owing):\n"
        "        if len(table.hands[debtor]) == 5:\n"
        "            yield from deer_shuffle(table, debtor)\n",
    ),
    # A fool at seat 0 is taken for no fool at all, so its bomb never goes off.
    "fool-at-seat-zero-has-no-bomb": (
        "bakabakashika",
        ("bomb.trigger", "bomb.nobody-out"),
        "bakabakashika.bomb",
        "    if not table.bomb or pointer != table.fool:\n",
        "    if not (table.bomb and table.fool) or pointer != table.fool:\n",
    ),
    # With `scramble` off, a seat out since an earlier call joins the pointing race when it returns.
    "returned-seat-joins-pointing-race": (
        "bakabakashika",
        ("bomb.return", "shikashi.sequence", "law.hand-sizes"),
        "bakabakashika.bomb",
        "    table.out.insert(rank, fool)\n",
        "    table.out.insert(rank, fool)\n"
        "    if table.race and not table.scramble:\n"
        "        table.race.seats += [seat for seat in seats if seat not in "
        "table.pointing.gone_out]\n",
    ),
    # The third bomb brings back only those who were out before this call, if there are any.
    "bomb-three-spares-this-calls-winners": (
        "bakabakashika",
        ("bomb.three",),
        "bakabakashika.bomb",
        '    bring_back(table, "bomb.three", fool, others_out)\n',
        "    earlier = [seat for seat in others_out if seat not in table.pointing.gone_out]\n"
        '    bring_back(table, "bomb.three", fool, earlier or others_out)\n',
    ),
    # After a forfeit while a retort is awaited, the views still name the wrong pointer.
    "forfeit-keeps-the-pointer": (
        "bakabakashika",
        ("end.forfeit",),
        "bakabakashika.tabletop",
        "        self.sealed, self.pointing = {}, Pointing()\n",
        "        self.sealed = {}\n"
        "        self.pointing = Pointing(wrong_pointer=self.pointing.wrong_pointer)\n",
    ),
    # When a seat that is out forfeits, those that went out after it do not move up.
    "forfeit-leaves-a-gap-in-ranks": (
        "bakabakashika",
        ("end.forfeit",),
        "refereeing",
        "    ranks = [out.index(other) if other in out else len(out) for other in table.seats]\n",
        "    ranks = [table.out.index(s) if s in out else len(out) for s in table.seats]\n",
    ),
    # A position's limit of 40 slots is checked on the last card, so empty slots after it pass.
    "field-limit-counts-cards": (
        "bakabakashika",
        ("position.lawful",),
        "bakabakashika.position",
        '        or len(parts.get("field", [])) > 40\n',
        "        or max(table.slots, default=0) >= 40\n",
    ),
    # A position that gives a hand to a seat that is out is refused under the wrong clause.
    "out-seat-with-hand-wrong-clause": (
        "bakabakashika",
        ("position.lawful", "law.hand-sizes"),
        "bakabakashika.position",
        "        {*holders, *table.out} != set(table.seats)\n",
        "        sorted([*holders, *table.out]) != table.seats\n",
    ),
    # A position's event lists the seats that are out in seat order, not by rank.
    "arranged-lists-out-by-seat": (
        "bakabakashika",
        ("position.sight", "position.at-rest"),
        "bakabakashika.position",
        "        out=list(table.out),\n",
        "        out=sorted(table.out),\n",
    ),
    # The field is kept in a mask of 32 bits, so a card in slot 32 or above cannot be taken.
    "high-slots-cannot-be-taken": (
        "bakabakashika",
        ("shikashi.take", "scramble.take", "field.slots"),
        "bakabakashika.calls",
        "    if action.words[0] not in table.slots:\n",
        "    if action.words[0] >= 32 or action.words[0] not in table.slots:\n",
    ),
    # While the fool chooses whom to recall, an answer to the race is refused as out of turn.
    "recall-does-not-interrupt": (
        "bakabakashika",
        ("turn.interrupted",),
        "general",
        "    if race and race is not question and action.seat in race.seats and "
        "race.is_answered_by(action):\n",
        '    stopped = race and (question.kind == "chance" or question.asks == "retort")\n'
        "    if stopped and action.seat in race.seats and race.is_answered_by(action):\n",
    ),
    # A returning seat holds its five cards in the order of their slots, not as they were drawn.
    "drawn-hand-in-slot-order": (
        "bakabakashika",
        ("bomb.return", "hand.order"),
        "bakabakashika.bomb",
        "    for slot in slots:\n",
        "    for slot in sorted(slots):\n",
    ),
    # When two seats have no deer to discard, they are announced clockwise from the caller.
    "no-deer-told-from-the-caller": (
        "bakabakashika",
        ("shikashi.no-deer",),
        "bakabakashika.calls",
        "    for seat in table.seats_in():\n        if seat not in with_deer:\n",
        "    for seat in sorted(table.seats_in(), key=lambda s: (s - table.caller) % "
        "table.players):\n"
        "        if seat not in with_deer:\n",
    ),
    # With `dream_always_costs`, a dreamer on day 7 pays although it is never asked.
    "last-day-dream-still-costs": (
        "babakobuta",
        ("dream.price", "dream.peek"),
        "babakobuta.effects",
        "        takes_effect()\n        return\n",
        "        takes_effect()\n"
        "        if table.dream_always_costs:\n"
        "            pay_for_dream(table, dreamer)\n"
        "        return\n",
    ),
    # With `dream_always_costs`, a declined peek after a swap is paid for by whoever has the cards.
    "holder-of-dream-cards-pays": (
        "babakobuta",
        ("dream.price", "swap.before-dream"),
        "babakobuta.effects",
        "    elif table.dream_always_costs:\n        pay_for_dream(table, dreamer)\n",
        "    elif table.dream_always_costs:\n"
        '        pay_for_dream(table, who_set(table, "dream"))\n',
    ),
    # Switching two rest cards is skipped as pointless, so their arrows stay where they were.
    "two-rests-are-not-switched": (
        "babakobuta",
        ("dream.switch", "setup.arrows"),
        "babakobuta.effects",
        "    if switched:\n",
        "    if switched and table.wolves[one].name != table.wolves[other].name:\n",
    ),
    # A dreamer with no inward card to turn outward pays without any event.
    "empty-price-is-not-told": (
        "babakobuta",
        ("dream.price",),
        "babakobuta.effects",
        "    cards = dreamer.inward\n",
        "    cards = dreamer.inward\n    if not cards:\n        return\n",
    ),
    # A forfeit while the dreamer looks at two wolves takes them out of its view.
    "forfeit-ends-the-peek": (
        "babakobuta",
        ("end.forfeit", "dream.peek"),
        "babakobuta.tabletop",
        "    def opponent(self, player: Player) -> Player:\n",
        "    def drop_choices(self) -> None:\n"
        "        self.dreamer, self.peeking = None, []\n"
        "\n"
        "    def opponent(self, player: Player) -> Player:\n",
    ),
    # A position is accepted with all three brothers gone by, if the typhoon is still to come.
    "typhoon-counts-as-a-brother": (
        "babakobuta",
        ("position.lawful",),
        "babakobuta.position",
        "        and any(wolf.name in ATTACK and not wolf.face_up for wolf in table.wolves)\n",
        '        and any(wolf.name != "rest" and not wolf.face_up for wolf in table.wolves)\n',
    ),
    # A position on day 2 is accepted although its first player goes against yesterday's arrow.
    "day-two-first-is-unchecked": (
        "babakobuta",
        ("law.first-follows-arrow", "position.lawful"),
        "babakobuta.laws",
        'table["day"] < 2 or',
        'table["day"] <= 2 or',
    ),
    # Pairs are looked up by name, so if both set two straws, seat 1 takes its pair back inward.
    "one-owner-for-each-pair": (
        "babakobuta",
        ("cleanup.return", "open.pair"),
        "babakobuta.wolves",
        "        outward = pair(player) is not None\n",
        "        if player.seat == 0:\n"
        "            owners = {pair(each): each.seat for each in reversed(table.players)}\n"
        "        outward = pair(player) is not None and owners[pair(player)] == player.seat\n",
    ),
    # On day 6, with just two wolves face down, the dreamer is not asked.
    "no-peek-at-the-last-two": (
        "babakobuta",
        ("dream.peek",),
        "babakobuta.effects",
        "    if len(face_down) < 2:\n",
        "    if len(face_down[1:]) < 2:\n",
    ),
    # A position is taken for a first step whenever a deal is awaited after the typhoon.
    "typhoon-deal-admits-a-position": (
        "babakobuta",
        ("position.first-step",),
        "refereeing",
        "    if table.played:\n",
        '    redealing = getattr(table, "day", 0) and not any(each.hand for each in '
        "table.players)\n"
        "    if table.played and not redealing:\n",
    ),
    # In a position, the arrow of a face-down wolf is not checked to be a seat.
    "hidden-arrows-are-unchecked": (
        "babakobuta",
        ("position.lawful",),
        "babakobuta.position",
        "        and {table.first, *(wolf.arrow for wolf in table.wolves)} <= {0, 1}\n",
        "        and {table.first, *(wolf.arrow for wolf in table.wolves if "
        "wolf.face_up)} <= {0, 1}\n",
    ),
}
