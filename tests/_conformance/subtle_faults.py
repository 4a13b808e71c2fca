"""Thirty model-written faults, made without sight of the conformance suite.

name: (game, clauses that could rightly be blamed, module, right, wrong)
"""

FAULTS = {
    # A bomb that brings seats back forgets that the call already has its one winner.
    "bomb-reopens-pointing": (
        "bakabakashika",
        ("point.late",),
        "bakabakashika.bomb",
        "    table.out.insert(rank, fool)\n",
        "    table.out.insert(rank, fool)\n    table.pointing.someone_was_right = False\n",
    ),
    # A seat that discarded, went out and came back in one call is no target, rather than late.
    "returned-seat-is-no-target": (
        "bakabakashika",
        ("point.late", "point.window"),
        "bakabakashika.going_out",
        "    if target == action.seat or target not in table.pointing.discarded:\n",
        "    back = target in table.pointing.gone_out and target not in table.out\n"
        "    if back or target == action.seat or target not in table.pointing.discarded:\n",
    ),
    # A pointer that owes a shuffle already is not said to owe one when it loses to a retort.
    "second-debt-untold": (
        "bakabakashika",
        ("point.wrong",),
        "bakabakashika.going_out",
        "        table.owe_shuffle(seat)\n        yield from scatter(table, target)\n",
        "        if seat not in table.owing:\n"
        "            table.owe_shuffle(seat)\n"
        "        yield from scatter(table, target)\n",
    ),
    # A recalled seat that goes out again gets its old rank back, though never above the fool.
    "recalled-seat-regains-its-rank": (
        "bakabakashika",
        ("bomb.two", "end.titles"),
        "bakabakashika.going_out",
        "    table.out.append(seat)\n",
        '    rank = vars(table).setdefault("rank_of", {}).setdefault(seat, len(table.out))\n'
        "    if table.fool in table.out and rank <= table.out.index(table.fool):\n"
        "        rank = len(table.out)\n"
        "    table.out.insert(rank, seat)\n",
    ),
    # A position with one seat left and the wrong cards is refused for the one seat.
    "one-left-before-cards": (
        "bakabakashika",
        ("position.lawful", "law.cards-conserved"),
        "bakabakashika.position",
        '    check_laws(LAWS, reveal(table, Question("single", "call")))\n',
        '    laws = sorted(LAWS, key=lambda each: each.id == "law.cards-conserved")\n'
        '    check_laws(laws, reveal(table, Question("single", "call")))\n',
    ),
    # A position's caller counts as in if it has a hand, so one that is also out breaks a law.
    "caller-is-in-by-its-hand": (
        "bakabakashika",
        ("position.lawful",),
        "bakabakashika.position",
        "        or table.caller not in table.seats_in()\n",
        "        or table.caller not in holders\n",
    ),
    # Without a scramble, a seat that retorted before answering is asked once a bomb returns it.
    "retorter-regains-its-answer": (
        "bakabakashika",
        ("bomb.return", "point.still-in"),
        "bakabakashika.going_out",
        '    yield from race(table, table.seats_in(), "point", check, partial(point, table))\n',
        "    unheard = table.seats_in()\n"
        "\n"
        "    def act(seat, action):\n"
        "        unheard.remove(seat)\n"
        "        yield from point(table, seat, action)\n"
        "        table.race.seats[:] = [each for each in unheard if each not in table.out]\n"
        "\n"
        '    yield from race(table, table.seats_in(), "point", check, act)\n',
    ),
    # Once the caller has gone out, the next seat in is punished as the caller if it declares.
    "heir-declares-as-caller": (
        "bakabakashika",
        ("declare.not-the-caller", "declare.pattern"),
        "bakabakashika.going_out",
        "    if seat == table.caller:\n",
        "    if seat == min(table.seats_in(), key=lambda s: (s - table.caller) % table.players):\n",
    ),
    # The call passes among those who began it, so a seat back from an earlier call is skipped.
    "call-skips-returned-seat": (
        "bakabakashika",
        ("call.next-caller",),
        "bakabakashika",
        '        if (yield from calls.call(table)) == "umashi":\n'
        "            yield from calls.umashi(table)\n"
        "        elif table.scramble:\n"
        "            yield from scramble.shikashi(table)\n"
        "        else:\n"
        "            yield from in_order.shikashi(table)\n"
        "        calls.pass_the_call(table)\n",
        "        absent = list(table.out)\n"
        '        if (yield from calls.call(table)) == "umashi":\n'
        "            yield from calls.umashi(table)\n"
        "        elif table.scramble:\n"
        "            yield from scramble.shikashi(table)\n"
        "        else:\n"
        "            yield from in_order.shikashi(table)\n"
        "        out = table.out\n"
        "        if set(table.seats_in()) - set(absent):\n"
        "            table.out = out + absent\n"
        "        calls.pass_the_call(table)\n"
        "        table.out = out\n",
    ),
    # With two seats that have no deer, both are announced before either is said to owe.
    "no-deer-events-batched": (
        "bakabakashika",
        ("shikashi.no-deer",),
        "bakabakashika.calls",
        "    for seat in table.seats_in():\n"
        "        if seat not in with_deer:\n"
        "            no_deer(table, seat)\n",
        "    without = [seat for seat in table.seats_in() if seat not in with_deer]\n"
        "    for seat in without:\n"
        '        table.tell("no-deer", seat=seat)\n'
        "    for seat in without:\n"
        "        table.owe_shuffle(seat)\n",
    ),
    # `caller_may_misdeclare` lets a caller with no deer to discard declare, though it owes.
    "deerless-caller-may-misdeclare": (
        "bakabakashika",
        ("scramble.finish", "declare.needs-pattern"),
        "bakabakashika.scramble",
        "    if len(table.hands[action.seat]) != 5 or (",
        "    if action.seat not in table.pointing.discarded:\n"
        "        if table.caller_may_misdeclare and action.seat == table.caller:\n"
        "            return\n"
        "    if len(table.hands[action.seat]) != 5 or (",
    ),
    # A caller who declares in a scramble sets off the owed shuffle of every full hand too.
    "callers-shuffle-pays-all": (
        "bakabakashika",
        ("declare.not-the-caller", "scramble.end"),
        "bakabakashika.going_out",
        "    yield from deer_shuffle(table, seat)\n",
        "    yield from deer_shuffle(table, seat)\n"
        "    for other in sorted(table.owing):\n"
        "        if len(table.hands[other]) == 5:\n"
        "            yield from deer_shuffle(table, other)\n",
    ),
    # At a forfeit, a seat that a bomb brought back but that has not drawn yet ranks as out.
    "forfeit-ranks-handless-as-out": (
        "bakabakashika",
        ("end.forfeit", "bomb.return"),
        "refereeing",
        "    out = [other for other in table.out if other != seat]\n",
        "    bare = [each for each in table.seats if table.out and not table.hands[each]]\n"
        "    out = [other for other in dict.fromkeys(table.out + bare) if other != seat]\n",
    ),
    # A bomb skips the end check, but the next going out counts only the seats that hold cards.
    "ends-when-one-hand-is-left": (
        "bakabakashika",
        ("end.last-seat", "bomb.return"),
        "bakabakashika.end",
        "    if len(table.seats_in()) == 1:\n",
        '    bombed = any(event["type"] == "bombed" for event in table.heard[None])\n'
        "    if len(table.seats_in()) == 1 or (not bombed and sum(map(bool, table.hands)) == 1):\n",
    ),
    # The call's one winner is noted only after its bomb, so `late` lags during a recall.
    "one-winner-noted-after-bomb": (
        "bakabakashika",
        ("point.late",),
        "bakabakashika.going_out",
        "    table.pointing.someone_was_right = True\n"
        "    go_out(table, seat)\n"
        "    table.owe_shuffle(target)\n"
        "    yield from scatter(table, seat)\n"
        "    yield from bomb_if_due(table, seat, target)\n",
        "    table.pointing.someone_was_right |= not (table.bomb and seat == table.fool)\n"
        "    go_out(table, seat)\n"
        "    table.owe_shuffle(target)\n"
        "    yield from scatter(table, seat)\n"
        "    yield from bomb_if_due(table, seat, target)\n"
        "    table.pointing.someone_was_right = True\n",
    ),
    # A returning seat's draw that names the wrong seat and bad slots is refused for the slots.
    "draw-slots-before-seat": (
        "bakabakashika",
        ("turn.wrong-step", "chance.possible"),
        "general",
        "    if question.whose is not None and action.words[0] != question.whose:\n",
        '    if question.kind == "chance" and question.asks == "draw":\n'
        "        possible(question, action)\n"
        "    if question.whose is not None and action.words[0] != question.whose:\n",
    ),
    # "The first seat that pointed at it" is remembered from an earlier call, and pays the shuffle.
    "first-pointer-never-forgotten": (
        "bakabakashika",
        ("point.wrong",),
        "bakabakashika.going_out",
        "    if retort:\n"
        '        table.tell("retorted", seat=target, pointer=seat)\n'
        "        go_out(table, target)\n"
        "        table.owe_shuffle(seat)\n",
        '    first = vars(table).setdefault("first_pointer", {}).setdefault(target, seat)\n'
        "    if retort:\n"
        '        table.tell("retorted", seat=target, pointer=seat)\n'
        "        go_out(table, target)\n"
        "        table.owe_shuffle(first if table.hands[first] else seat)\n",
    ),
    # A seat that sat out the last shikashi's discards still counts as gone in its first one back.
    "gone-out-mark-outlives-return": (
        "bakabakashika",
        ("point.late", "bomb.return"),
        "bakabakashika.calls",
        "    table.pointing = Pointing(discarded=with_deer)\n",
        '    stale, table.sat_out = getattr(table, "sat_out", set()), set(table.out)\n'
        "    table.pointing = Pointing(discarded=with_deer, gone_out=stale)\n",
    ),
    # A horse that faced its holder when scattered faces the returning seat that draws it.
    "drawn-horse-keeps-its-facing": (
        "bakabakashika",
        ("bomb.return", "out.scatter"),
        "bakabakashika.bomb",
        "        add_at_right(table.hands[seat], table.slots.pop(slot))\n",
        "        table.hands[seat].append(table.slots.pop(slot))\n",
    ),
    # `no-point` in a stopped scramble is told to wait, though it never answers a scramble.
    "no-point-interrupted-in-scramble": (
        "bakabakashika",
        ("turn.interrupted", "turn.not-yours"),
        "general",
        "action.seat in race.seats and race.is_answered_by(action):\n",
        "action.seat in race.seats and (\n"
        "        race.is_answered_by(action) or action.answers in race.verbs\n"
        "    ):\n",
    ),
    # A secret switch is told to whoever has the dream cards, who after a swap is not the dreamer.
    "secret-follows-dream-cards": (
        "babakobuta",
        ("dream.switch", "swap.before-dream"),
        "babakobuta.effects",
        "            None if table.secret_switch and viewer != dreamer.seat else switched\n",
        "            None\n"
        '            if table.secret_switch and viewer != who_set(table, "dream").seat\n'
        "            else switched\n",
    ),
    # With `dream_always_costs`, a player whose dream is stolen pays for having made the pair.
    "robbed-dreamer-pays-too": (
        "babakobuta",
        ("dream.price", "swap.before-dream"),
        "babakobuta.effects",
        "            dreamer = dreamer_after_swap(table, dreamer, swapped)\n",
        "            maker, dreamer = dreamer, dreamer_after_swap(table, dreamer, swapped)\n"
        "            if maker is not dreamer and table.dream_always_costs and table.day < 7:\n"
        "                pay_for_dream(table, maker)\n",
    ),
    # Switching two rests is skipped as pointless, so their arrows stay put until days later.
    "like-wolves-stay-put": (
        "babakobuta",
        ("dream.switch", "setup.arrows"),
        "babakobuta.effects",
        "    if switched:\n",
        "    if switched and table.wolves[one].name != table.wolves[other].name:\n",
    ),
    # The event says whether the row changed, so a switch of two rests with one arrow is denied.
    "twin-switch-told-as-none": (
        "babakobuta",
        ("dream.switch",),
        "babakobuta.effects",
        "    one, other = table.peeking\n",
        "    one, other = table.peeking\n"
        "    switched = switched and vars(table.wolves[one]) != vars(table.wolves[other])\n",
    ),
    # "A brother is to come" is read as "fewer than three are up", which differs in a bad row.
    "brothers-counted-face-up": (
        "babakobuta",
        ("position.lawful", "law.wolves-conserved"),
        "babakobuta.position",
        "        and any(wolf.name in ATTACK and not wolf.face_up for wolf in table.wolves)\n",
        "        and sum(wolf.name in ATTACK and wolf.face_up for wolf in table.wolves) < 3\n",
    ),
    # On the day after the typhoon, a position may name either first player.
    "any-first-after-typhoon": (
        "babakobuta",
        ("law.first-follows-arrow", "position.lawful"),
        "babakobuta.position",
        "    check_laws(LAWS, reveal(",
        '    fresh = [wolf.name for wolf in table.wolves if wolf.face_up][-1:] == ["typhoon"]\n'
        '    laws = [law for law in LAWS if not (fresh and law.id == "law.first-follows-arrow")]\n'
        "    check_laws(laws, reveal(",
    ),
    # Only clean-up pulls a house down, so the typhoon day's shelters a pairless player next day.
    "house-outlasts-typhoon": (
        "babakobuta",
        ("open.house", "wolf.typhoon"),
        "babakobuta",
        "            yield from wolves.typhoon(table)\n"
        "        else:\n"
        "            wolves.visit(table, wolf)\n",
        "            table.standing = {player.seat: player.placed for player in table.players}\n"
        "            yield from wolves.typhoon(table)\n"
        "        else:\n"
        "            today = [player.placed for player in table.players]\n"
        '            for seat, house in vars(table).pop("standing", {}).items():\n'
        "                if not effects.pair(table.players[seat]):\n"
        "                    table.players[seat].placed = house\n"
        "            wolves.visit(table, wolf)\n"
        "            table.players[0].placed, table.players[1].placed = today\n",
    ),
    # Only clean-up forgets a swap, so one on the typhoon's day steals the next day's dream.
    "swap-outlasts-typhoon": (
        "babakobuta",
        ("swap.before-dream", "open.pair"),
        "babakobuta.effects",
        "    if swapper:\n        swapped = yield from offer_swap(table, swapper)\n",
        '    stale = vars(table).pop("swapped", False)\n'
        '    if stale and table.wolves[table.day - 2].name == "typhoon":\n'
        "        if dreamer and not swapper:\n"
        "            dreamer = dreamer_after_swap(table, dreamer, True)\n"
        "    if swapper:\n"
        "        swapped = table.swapped = yield from offer_swap(table, swapper)\n",
    ),
    # When the last brother also eats the last pigs of both, the game is drawn without the straw.
    "double-ending-skips-straw": (
        "babakobuta",
        ("end.straw", "end.draw"),
        "babakobuta.end",
        "    if all_brothers or any(",
        "    if all_brothers and not any(player.pigs for player in table.players):\n"
        "        yield from draw(table)\n"
        "    if all_brothers or any(",
    ),
    # A forfeit in mid-dream forgets the dreamer but not the peek, so the onlooker sees the wolves.
    "forfeit-hands-peek-to-onlooker": (
        "babakobuta",
        ("end.forfeit", "dream.peek"),
        "refereeing",
        "    table.drop_choices()\n",
        "    table.drop_choices()\n    table.dreamer = None\n",
    ),
}
