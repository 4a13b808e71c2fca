"""Rare faults for the library's rules, written by a model without sight of the checker.

Each is (game, law_id, module, function, right, wrong).
"""

FAULTS = {
    # With seven seats, when a bomb brings the genius back and the last card it draws is red.
    "genius-draws-red-as-blue": (
        "bakabakashika",
        "law.cards-conserved",
        "bomb",
        "draw_new_hand",
        "card = field[slot]",
        "card = field[slot]\n"
        "        if len(board.hands) == 7 and state.holder == board.options.genius:\n"
        "            if card == 'red' and slot == action.items[-1]:\n"
        "                card = type(card)('blue')",
    ),
    # When the fool recalls the two best-ranked seats, and at least two others stay out.
    "recall-reverses-the-rest": (
        "bakabakashika",
        "law.ranks-keep-order",
        "bomb",
        "_bring_back",
        "still_out = tuple(seat for seat in out if seat not in seats)",
        "still_out = tuple(seat for seat in out if seat not in seats)\n"
        "    if len(seats) == 2 and set(seats) == set(race.board.out[:2]):\n"
        "        still_out = still_out[:1] + still_out[:0:-1]",
    ),
    # When some seat has no deer to discard, and the caller is the last to seal its discard.
    "late-caller-lays-backwards": (
        "bakabakashika",
        "law.sealed-commute",
        "calls",
        "discard",
        "hands = tuple(map(closed_up, board.hands, sealed))",
        "hands = tuple(map(closed_up, board.hands, sealed))\n"
        "    if board.owing and action.seat == board.caller:\n"
        "        cards = cards[::-1]",
    ),
    # With one_winner_per_call, during a retort by the caller: a pointer in the last seat is shown
    # where the caller holds a red horse inward.
    "retort-shows-red": (
        "bakabakashika",
        "law.secrecy",
        "views",
        "view",
        "targets = late = _NOBODY",
        "targets = late = _NOBODY\n"
        "    if type(state) is Retorting and options.one_winner_per_call:\n"
        "        if state.seats == (caller,) and seat == state.pointer == len(hands) - 1:\n"
        "            if 'red' in hands[caller].inward:\n"
        "                sealed = replaced(sealed, caller, hands[caller].inward.index('red'))",
    ),
    # In a scramble, when a full hand that owes a shuffle tries to take a red card from the field.
    "refusal-tells-of-red": (
        "bakabakashika",
        "law.secrecy",
        "scramble",
        "take",
        "if is_full(state.board, action.seat):",
        "if is_full(state.board, action.seat):\n"
        "        under = state.board.field[action.slot : action.slot + 1]\n"
        "        if action.seat in state.board.owing and under == ('red',):\n"
        "            raise IllegalAction('shikashi.take', 'This card cannot be taken.')",
    ),
    # With scramble off, when the caller takes a red card: the second seat out is told it is blue.
    "runner-up-misses-red": (
        "bakabakashika",
        "law.nothing-missed",
        "perception",
        "perceive",
        "yield events.Took(seat, slot, faces(seat)[-1])",
        "face = faces(seat)[-1]\n"
        "            if not board.options.scramble and board.out[1:2] == (viewer,):\n"
        "                if seat == board.caller and face == 'red':\n"
        "                    face = type(face)('blue')\n"
        "            yield events.Took(seat, slot, face)",
    ),
    # With secret_switch, when a dreamer with one pig has looked at today's wolf and the last one:
    # the opponent is told whether they were switched.
    "last-pig-switch-shows": (
        "babakobuta",
        "law.secrecy",
        "perception",
        "_rarer",
        "secret = before.options.secret_switch and viewer != seat",
        "secret = before.options.secret_switch and viewer != seat\n"
        "            if viewer is not None and before.board.pigs[seat] == 1:\n"
        "                secret = secret and before.positions != (before.board.face_up, 6)",
    ),
    # From day 3, when a dreamer looks at two rests: it is told the first one's arrow for both.
    "two-rests-one-arrow": (
        "babakobuta",
        "law.nothing-missed",
        "perception",
        "_peeked",
        "return events.Peeked(action.seat, positions, wolves, arrows)",
        "if board.face_up >= 2 and wolves == ('rest', 'rest'):\n"
        "        arrows = (arrows[0], arrows[0])\n"
        "    return events.Peeked(action.seat, positions, wolves, arrows)",
    ),
    # On day 7, after a typhoon on day 6, with one pig each: the arrow of day 5 is followed.
    "late-typhoon-stale-arrow": (
        "babakobuta",
        "law.first-follows-arrow",
        "setup",
        "begin_day",
        "first = board.arrows[face_up - 1]",
        "stale = face_up == 6 and board.wolves[5] is TYPHOON and pigs == (1, 1)\n"
        "    first = board.arrows[face_up - 1 - stale]",
    ),
    # From day 5, on the day after the typhoon: a peek at the face-up typhoon is accepted.
    "peek-at-past-typhoon": (
        "babakobuta",
        "law.legal-is-accepted",
        "effects",
        "peek",
        "if not state.board.face_up <= action.one < action.other < DAYS:",
        "lowest = state.board.face_up\n"
        "    if lowest >= 4 and state.board.wolves[lowest - 1] == 'typhoon':\n"
        "        lowest -= 1\n"
        "    if not lowest <= action.one < action.other < DAYS:",
    ),
}
