"""The `party` key of news: who is here, and what each guest may do.

The table element's `types.js` gives the shapes.
"""

from functools import cache
from math import ceil

from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules.rooms._guest_list import GuestList
from cardrules.rooms._guests import KEPT
from cardrules.rooms._seating import Settings
from cardrules.rooms.games import stage_of


def about_the_game(settings: Settings, lang: str) -> Json:
    """Say what is played at a party."""
    chosen = frozenset(name for name, value in settings.options.items() if value is True)
    return _about_the_game(settings.game, chosen, lang)


@cache
def _about_the_game(name: str, options: frozenset[str], lang: str) -> Json:
    game, say = find_game(name), Voice(lang)
    chosen = (option for option in stage_of(game).explanations if option in options)
    return {
        "title": say(game.title),
        "primer": say(words_of(game).primer),
        "options": [say(words_of(game).options[option]) for option in chosen],
    }


def told_to_all(party: GuestList) -> Json:
    """Give the part that is the same for everyone."""
    leader, seating, notices = party.leader, party.seating, party.notices
    return {
        "seats": seating.seats,
        "guests": [
            {
                "name": each.name,
                "present": each.key in party.present,
                "seated": party.seat(each.key) is not None,
                "awaited": party.is_awaited(each),
                "notice": notices[each.key].seconds if each.key in notices else None,
            }
            for each in seating.waiting
        ],
        "names": [each.name for each in party.guests],
        "claims": [
            {"number": each.number, "name": each.name, "allowed": each.is_allowed}
            for each in party.claims
        ],
        "next": seating.people(),
        "lasting": party.settings.reused,
        "deserted": party.is_deserted,
        "leader": leader and leader.name,
    }


def told_to(party: GuestList, key: str | None) -> Json:
    """Give the part that says who this guest is, and what they may do."""
    guest = party.guest(key)
    others = party.idle if guest and guest.sits else ()
    open_claims = [each for each in party.claims if not each.is_allowed]
    return {
        "you": guest and guest.name,
        "sits": bool(guest and guest.sits),
        "starts": party.why_not_start(guest) is None,
        "removes": [each.name for each in others if party.why_not_remove(guest, each) is None],
        "claim": next((each.number for each in party.claims if each.key == key), None),
        "allows": [each.number for each in open_claims if party.why_not_allow(guest, each) is None],
        "denies": [each.number for each in party.claims if party.may_judge(guest, each)],
    }


def times_left(party: GuestList, now: float | None) -> Json:
    """Give the seconds until each notice is up, and until absent players lose the table.

    They change all the time, so they are never a reason to send news, and need the time `now`.
    """
    if now is None:
        return {"notices": {}, "free": None}
    guests = [each for each in party.guests if each.key in party.notices]
    players = [each for each in party.players if party.is_waiting(each)]
    free = None
    if players and not any(each.key in party.present for each in players):
        free = ceil(max(each.seen for each in players) + KEPT - now)
    notices = {each.name: ceil(party.notices[each.key].due - now) for each in guests}
    return {"notices": notices, "free": free}
