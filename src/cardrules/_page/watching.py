"""Stepping through a record, and reviewing it."""

from bisect import bisect_left

from attrs import evolve

from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._interfaces.stage import Beat
from cardrules._page import frames
from cardrules._page.frames import Json
from cardrules._render import hints
from cardrules.bots._scores import choices, costliest
from cardrules.records import Record, SeatRecord
from cardrules.records._record import comments_by_step
from cardrules.records._seen import playable

_TOLD = 30  # steps of the story
_REVIEWED = 3  # moves


class Watching:
    """A *stop* is the start, or a step that shows something."""

    def __init__(self, written: Record | SeatRecord, say: Voice) -> None:
        self.record = record = playable(written)
        #: The seat whose record it is. What it did not see is made up, and must not be shown.
        self.only = written.seat if isinstance(written, SeatRecord) else None
        self.comments = comments_by_step(record)
        self.game = find_game(record.game)
        self.say = evolve(say, names=record.names or say.names)
        self.steps = [*record.replay()]
        self.states = [self.game.start(record.options), *(step.state for step in self.steps)]
        is_minor = self.game.words.is_minor
        self.stops = [0] + [
            at
            for at, step in enumerate(self.steps, 1)
            if at == len(self.steps)
            or at in self.comments
            or not all(map(is_minor, step.events(None)))
        ]

    def contents(self) -> Json:
        seats = map(self.say.subject, range(self.record.options.players))
        finished = self.game.outcome(self.states[-1]) is not None
        return {"stops": self.stops, "seats": [*seats], "finished": finished, "only": self.only}

    def seek(self, stop: int, seat: int | None) -> Json:
        game = self.game
        seat = seat if self.only is None else self.only
        at = self.stops[stop]
        if at:
            beats = frames.beats_of(game, self.states[at - 1], self.steps[at - 1], seat, self.say)
        else:
            beats = [Beat(game.seen_by(self.states[0], seat), ())]
        earlier = self.steps[max(0, at - _TOLD) : max(0, at - 1)]
        drawn = [frames.drawn(game, beat, self.say) for beat in beats]
        if seat == self.only:  # a whole record's comments may tell a seat's secrets
            for comment in self.comments.get(at, []):
                drawn[-1]["story"].append({"text": f"# {comment}", "cards": [], "opens": False})
        return {
            "story": frames.story(
                game, (e for step in earlier for e in step.events(seat)), self.say
            ),
            "beats": drawn,
        }

    def review(self, seat: int) -> Json:
        made = [*choices(self.record, seat if self.only is None else self.only)]
        slips = [
            {
                "stop": bisect_left(self.stops, each.step) - 1,
                "lines": hints.slip(self.game, each, self.say),
            }
            for each in costliest(made, _REVIEWED)
        ]
        return {"summary": hints.summary(len(made), len(slips), self.say), "slips": slips}
