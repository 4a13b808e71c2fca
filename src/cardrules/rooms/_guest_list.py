"""Who is at a party, and who may do what there.

Anyone who has the link can come, so these rules keep one person from spoiling the others' evening:

- A game belongs to its players. Others may end it only once each of them has left their seat, or
  has been gone for `KEPT` seconds. In a game with no time limit, doing nothing counts as gone.
- Nobody is waited for without end: whoever is idle can be removed.
- A lasting table passes to a new group only once the last has left, or been gone for that long.
- A guest's place passes to another browser only with consent, and never during their game.
"""

from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from cardrules._core.errors import quoted
from cardrules._core.language import Message
from cardrules._table.table import Table
from cardrules.rooms._guests import KEPT, Claim, Guest, as_read
from cardrules.rooms._room import Room, people_of
from cardrules.rooms._seating import Seating, Settings

NO_SEAT = Message("You have no seat in this game.")


class Notice(NamedTuple):
    """A warning that a guest will lose their seat."""

    due: float
    seconds: float


@frozen
class GuestList:
    """A party's guests, each known by a key, and the room in which they play."""

    settings: Settings
    guests: tuple[Guest, ...] = ()
    room: Room | None = None
    #: By key, since when each has been connected.
    present: dict[str | None, float] = field(factory=dict, eq=False, kw_only=True)
    now: float = field(default=0, eq=False, kw_only=True)
    notices: dict[str, Notice] = field(factory=dict, eq=False, kw_only=True)  #: By key.
    #: A restart forgets them.
    claims: tuple[Claim, ...] = field(default=(), eq=False, kw_only=True)

    @property
    def table(self) -> Table | None:
        """The present game, or the last one."""
        return self.room.table if self.room else None

    def guest(self, key: object) -> Guest | None:
        """Find the guest who has this key."""
        return next((each for each in self.guests if each.key == key), None)

    def named(self, name: str) -> Guest | None:
        """Find the guest whose name reads like this."""
        return next((each for each in self.guests if as_read(each.name) == as_read(name)), None)

    def is_a_guest(self, key: object) -> bool:
        """Say whether this key has given a name."""
        return self.guest(key) is not None

    def seat(self, key: object) -> int | None:
        """Find this guest's seat in the present game."""
        return self._seats.get(key)

    @cached_property
    def _seats(self) -> dict[object, int]:
        names = self.room.table.names if self.room else ()
        return {each.key: names.index(each.name) for each in self.guests if each.name in names}

    @cached_property
    def idle(self) -> list[Guest]:
        """Those who want a seat, but are not there or are being waited for."""
        return [*filter(self.is_idle, self.seating.waiting)]

    @cached_property
    def seating(self) -> Seating:
        """The plan for the next game."""
        waiting = tuple(filter(self.is_waiting, self.guests))
        return Seating(self.settings, self.guests, waiting, self.present, self.table)

    def why_not_start(self, guest: Guest | None) -> Message | None:
        """Say why this guest may not begin a game now, or give `None` if they may."""
        if guest is None or not guest.sits:
            return NO_SEAT
        if self.room is None:
            if guest != self.leader:
                return Message("Whoever sat down first starts the game.")
            return None
        is_a_player = self.seat(guest.key) is not None
        active = [] if is_a_player else [*filter(self._holds_the_game, self.players)]
        if self.is_in_play and (is_a_player or active):
            return Message("There is no next game until this one is over.")
        # Between games a player sends `next`. Anyone else may start only if the players are away.
        if is_a_player or not all(map(self.is_away, active)):
            return Message("The next game begins when its players are ready.")
        return None

    def why_not_remove(self, sender: Guest | None, guest: Guest) -> Message | None:
        """Say why the sender may not take this guest's seat, or give `None` if they may."""
        if sender is None or sender.key == guest.key or not self.is_idle(guest):
            return Message("You can remove only someone else who is away, or is being waited for.")
        if self.seat(guest.key) is None or self.seat(sender.key) is not None:
            return None
        # The sender is outside the game, and the guest is in it.
        is_a_stranger = self.settings.reused and not sender.played
        if self.is_in_play or (is_a_stranger and guest.key not in self.present):
            return Message("Only the other players of this game can remove one of them now.")
        return None

    def why_not_allow(self, sender: Guest | None, claim: Claim) -> Message | None:
        """Say why the sender may not allow a claim, or give `None` if they may."""
        guest = self.named(claim.name)
        if guest is not None and sender == guest:  # from their old browser
            return None
        if guest is None or not self.may_judge(sender, claim):
            return Message("Only someone who has played here can answer that request.")
        if guest.key in self.present and guest.sits and not self.is_away(guest):
            return Message("{name} is here, so only they can allow that.", name=quoted(guest.name))
        return None

    def may_judge(self, sender: Guest | None, claim: Claim) -> bool:
        """Say whether the sender has a say in a claim.

        Once there is a match, a newcomer has none: they could allow their own from a second tab.
        """
        if sender is None or sender.key == claim.key:
            return False
        return bool(sender.played or sender.name == claim.name or self.room is None)

    def is_idle(self, guest: Guest) -> bool:
        """Say whether a guest is not there, or the table is waiting for them."""
        return guest.key not in self.present or self.is_away(guest) or self.is_awaited(guest)

    def is_awaited(self, guest: Guest) -> bool:
        """Say whether the table is waiting for a guest: to start the first game, to move, or to be
        ready for the next.
        """
        if self.is_away(guest):
            return False
        if self.room is None:
            return guest == self.leader
        seat = self.seat(guest.key)
        if self.is_in_play:
            return seat in self.room.table.turn.seats
        return seat is not None and seat not in people_of(self.room).ready

    def is_away(self, guest: Guest) -> bool:
        """Say whether the computer is keeping this guest's seat."""
        seat = self.seat(guest.key)
        return bool(self.room and seat is not None and people_of(self.room).is_kept_by_a_bot(seat))

    def is_recent(self, guest: Guest) -> bool:
        """Say whether a guest has done anything, or ended a visit, in the last `KEPT` seconds."""
        return self.now < guest.seen + KEPT

    def is_waiting(self, guest: Guest) -> bool:
        """Say whether a guest wants a seat, and has not been gone for long."""
        return guest.sits and (guest.key in self.present or self.is_recent(guest))

    def _holds_the_game(self, guest: Guest) -> bool:
        """Say whether others must wait for this player before they begin a new game.

        Being connected is enough, except during a game with no time limit. There the player must
        have done something lately, or they could hold it up for ever.
        """
        if self.is_in_play and self.settings.seconds is None:
            return guest.sits and self.is_recent(guest)
        return self.is_waiting(guest)

    def keeps_a_place(self, guest: Guest) -> bool:
        """Say whether a guest must be remembered: they are here, or may come back to the match."""
        if guest.played:
            return self.is_recent(guest) or self.is_waiting(guest)
        return guest.key in self.present

    @property
    def is_deserted(self) -> bool:
        """Whether a new group may put the last one's match away."""
        if not (self.settings.reused and self.room):
            return False
        return not any(self.keeps_a_place(each) for each in self.guests if each.played)

    @cached_property
    def is_in_play(self) -> bool:
        """Whether a game has begun, and is not over."""
        return self.table is not None and self.table.outcome is None

    @property
    def leader(self) -> Guest | None:
        """The first to have sat down, of those who are here."""
        return next((each for each in self.guests if each.sits and each.key in self.present), None)

    @cached_property
    def players(self) -> list[Guest]:
        """The guests who have a seat in the present game."""
        return [each for each in self.guests if self.seat(each.key) is not None]
