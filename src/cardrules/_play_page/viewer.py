"""The Play page's viewer, which steps through a recorded game and reviews it."""

from bisect import bisect_left
from functools import partial

from attrs import evolve

from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._narration.games._words import Sentence
from cardrules._play_page.hints import distinct_labels
from cardrules.bots._advice import slip, summary
from cardrules.bots._scores import choices, costliest
from cardrules.bots.games._tactics import Choice
from cardrules.records import Record, SeatRecord
from cardrules.records._record import comments_by_step
from cardrules.records._seat_record import playable
from cardrules.rooms._frames import assets, frame_json, sentence_json, story_json
from cardrules.rooms.games import stage_of
from cardrules.rooms.games._stage import Frame

_STEPS_IN_STORY = 30
_MOVES_REVIEWED = 3


class RecordViewer:
    """One recorded game, to be seen from any seat at any stop.

    A stop is a position of the page's slider: the start, or one frame of a step that shows
    something.
    """

    def __init__(self, written: Record | SeatRecord, say: Voice) -> None:
        self.record = record = playable(written)
        #: The seat whose record it is, or `None` for a whole record. What that seat did not see is
        #: made up, and must not be shown.
        self.only_seat = written.seat if isinstance(written, SeatRecord) else None
        self.comments = comments_by_step(record)
        self.game = find_game(record.game)
        self.say = evolve(say, names=record.names or say.names)
        self.steps = [*record.replay()]
        self.states = [self.game.start(record.options), *(step.state for step in self.steps)]
        is_minor = words_of(self.game).is_minor
        #: For each stop, how many steps have been played, and which frame of the last is shown.
        self.stops = [(0, 0)]
        for at, step in enumerate(self.steps, 1):
            is_worth_telling = not all(map(is_minor, step.events(None)))
            if is_worth_telling or at in self.comments or at == len(self.steps):
                self.stops += [(at, number) for number in range(len(self._frames(at, None)))]

    def contents(self) -> Json:
        """Describe the game, for the page to build its slider and its choice of seats."""
        return {
            "stops": [at for at, _ in self.stops],
            "seats": [*map(self.say.subject, range(self.record.options.players))],
            "finished": self.game.outcome(self.states[-1]) is not None,
            "only": self.only_seat,
            "assets": assets(self.game, self.say.lang),
        }

    def _frames(self, at: int, seat: int | None) -> list[Frame]:
        """Animate the step with this number, from 1. For 0, give the table before any step."""
        game = self.game
        after = game.seen_by(self.states[at], seat)
        if not at:
            return [Frame(after, ())]
        before = partial(game.seen_by, self.states[at - 1], seat)
        return stage_of(game).frames(before, self.steps[at - 1].events(seat), after, self.say)

    def seek(self, stop: int, seat: int | None) -> Json:
        """Draw a stop as a seat saw it, with the story so far. The seat `None` sees every card."""
        seat = seat if self.only_seat is None else self.only_seat
        played, frame_index = self.stops[stop]
        frames = self._frames(played, seat)
        drawn = frame_json(self.game, frames[frame_index], self.say, all_seeing=seat is None)
        # Comments may tell secrets, so they are shown only from the record's own point of view.
        if seat == self.only_seat and frame_index == len(frames) - 1:
            for comment in self.comments.get(played, []):
                drawn["story"].append(sentence_json(Sentence(f"# {comment}")))
        # The story tells the steps before this one, and then this one's earlier frames.
        earlier_steps = self.steps[max(0, played - _STEPS_IN_STORY) : max(0, played - 1)]
        earlier = [step.events(seat) for step in earlier_steps]
        earlier += [tuple(frame.events) for frame in frames[:frame_index]]
        return {"story": story_json(self.game, earlier, self.say), "frame": drawn}

    def review(self, seat: int) -> Json:
        """Sum up a seat's choices, and give the costliest."""
        made = [*choices(self.record, seat if self.only_seat is None else self.only_seat)]
        slips = [self._slip(each) for each in costliest(made, _MOVES_REVIEWED)]
        return {"summary": summary(len(made), len(slips), self.say), "slips": slips}

    def _slip(self, choice: Choice) -> Json:
        """Describe a costly choice, with the stop just before it and the places of both moves."""
        moves = [choice.played, choice.best]
        labels = distinct_labels(self.game, choice.view, [[move] for move in moves], self.say)
        played, better = self.game.layout.places_of(choice.view, moves)
        return {
            "stop": bisect_left(self.stops, (choice.step, 0)) - 1,
            "lines": slip(choice, lambda move: labels[moves.index(move)], self.say),
            "played": played,
            "better": better,
        }
