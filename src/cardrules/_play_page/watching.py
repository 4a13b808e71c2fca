"""Stepping through a record, and reviewing it."""

from bisect import bisect_left

from attrs import evolve

from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules.bots import _advice as hints
from cardrules.bots._scores import choices, costliest
from cardrules.bots.games._tactics import Choice
from cardrules.records import Record, SeatRecord
from cardrules.records._record import comments_by_step
from cardrules.records._seen import playable
from cardrules.rooms import _frames as frames
from cardrules.rooms._frames import Json
from cardrules.rooms.games import stage_of
from cardrules.rooms.games._stage import Beat, Line

_TOLD = 30  # steps of the story
_REVIEWED = 3  # moves


class Watching:
    """A *stop* is the start, or one beat of a step that shows something."""

    def __init__(self, written: Record | SeatRecord, say: Voice) -> None:
        self.record = record = playable(written)
        #: The seat whose record it is. What it did not see is made up, and must not be shown.
        self.only = written.seat if isinstance(written, SeatRecord) else None
        self.comments = comments_by_step(record)
        self.game = find_game(record.game)
        self.say = evolve(say, names=record.names or say.names)
        self.steps = [*record.replay()]
        self.states = [self.game.start(record.options), *(step.state for step in self.steps)]
        is_minor = words_of(self.game).is_minor
        self.stops = [(0, 0)] + [
            (at, beat)
            for at, step in enumerate(self.steps, 1)
            if at == len(self.steps)
            or at in self.comments
            or not all(map(is_minor, step.events(None)))
            for beat in range(len(self._beats(at, None)))
        ]

    def contents(self) -> Json:
        return {
            "stops": [at for at, _ in self.stops],
            "seats": [*map(self.say.subject, range(self.record.options.players))],
            "finished": self.game.outcome(self.states[-1]) is not None,
            "only": self.only,
            "kit": frames.kit(self.game, self.say.lang),
        }

    def _beats(self, at: int, seat: int | None) -> list[Beat]:
        game = self.game
        after = game.seen_by(self.states[at], seat)
        if not at:
            return [Beat(after, ())]
        before = game.seen_by(self.states[at - 1], seat)
        return [*stage_of(game).beats(before, self.steps[at - 1].events(seat), after, self.say)]

    def seek(self, stop: int, seat: int | None) -> Json:
        seat = seat if self.only is None else self.only
        at, number = self.stops[stop]
        beats = self._beats(at, seat)
        drawn = frames.drawn(self.game, beats[number], self.say, all_seeing=seat is None)
        # A whole record's comments may tell a seat's secrets.
        if seat == self.only and number == len(beats) - 1:
            drawn["story"] += [Line(f"# {text}")._asdict() for text in self.comments.get(at, [])]
        earlier = [step.events(seat) for step in self.steps[max(0, at - _TOLD) : max(0, at - 1)]]
        earlier += [tuple(beat.events) for beat in beats[:number]]
        return {"story": frames.story(self.game, earlier, self.say), "beat": drawn}

    def review(self, seat: int) -> Json:
        made = [*choices(self.record, seat if self.only is None else self.only)]
        slips = [self._slip(each) for each in costliest(made, _REVIEWED)]
        return {"summary": hints.summary(len(made), len(slips), self.say), "slips": slips}

    def _slip(self, choice: Choice) -> Json:
        stage = stage_of(self.game)
        lines = hints.slip(choice, lambda move: stage.label(choice.view, move, self.say), self.say)
        return {
            "stop": bisect_left(self.stops, (choice.step, 0)) - 1,
            "lines": lines,
            "better": list(stage.about(choice.view, choice.best)),
        }
