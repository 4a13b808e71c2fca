"""The part of news that the table element draws. Its `types.js` gives the shapes."""

from attrs import evolve

from cardrules._core.actions import CHANCE
from cardrules._core.language import Voice
from cardrules._core.text import well_formed
from cardrules._core.values import Standing, View
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table.table import history_of
from cardrules.rooms import _frames as frames
from cardrules.rooms._frames import Json
from cardrules.rooms._offers import Offer
from cardrules.rooms._played_for import CLOCK, ToldStep, played_by, played_by_note, told_steps
from cardrules.rooms._state import RoomState
from cardrules.rooms.games import stage_of
from cardrules.rooms.games._stage import Beat, Line

_RETOLD = 200  # steps of the story, for a client that starts afresh
_PLAYED_OUT = 24  # steps, beyond which a client that is behind starts afresh
_DECIDING = 3  # lines of the story, at a game's end
_NAMED = 3  # of those that are waited for
_NO_OFFER: Json = {
    "race": False,
    "cutsIn": False,
    "picks": {},
    "buttons": [None, None],
    "moves": {},
}


class Staging:
    def __init__(self, room: RoomState, seat: int | None, lang: str) -> None:
        self.room = room
        self.table = table = room.table
        self.people = room.people
        self.seat = seat
        self.game = find_game(table.game)
        self.node = history_of(table)
        self.say = Voice(lang, table.names, seat)

    def since(self, since: int | None) -> Json:
        table = self.table
        offer = None if self.seat is None else Offer(table, self.seat, self.say)
        stage = {
            "at": table.moment,
            "question": table.asked_at,
            "you": self.seat,
            "number": self.say("Game {number}", number=self.node.opening.number),
            "prompt": (offer and offer.prompt()) or self._waiting(),
            "clause": self.game.rules.asking_clause(table.state) if offer and offer.legal else None,
            "offer": offer.as_json() if offer else _NO_OFFER,
            "standings": [*map(self._standing, self.room.standings)],
            "seconds": self.room.allowed,
            "result": self._result(),
        }
        if since is None or since <= max(self.node.opening.moment, table.moment - _PLAYED_OUT):
            return stage | self._afresh()
        return stage | self._played_out(self._steps(since))

    def _steps(self, since: int) -> list[ToldStep]:
        return [*told_steps(self.node, self.room.played_for, self.seat, since)]

    def _afresh(self) -> Json:
        """The table as it stands, with the story of what has led to it."""
        game, table = self.game, self.table
        steps = self._steps(max(0, table.moment - _RETOLD))
        story = []
        for step in steps:
            story += frames.story(game, [step.events], self.say) + self._notes(step)
        rewards = [Line(text)._asdict() for text in self._rewards()]
        has_begun = any(node.action and node.action.seat != CHANCE for node, *_ in steps)
        present = Beat(table.view(self.seat), (), tags=self._tags())
        return {
            "kit": frames.kit(game, self.say.lang),
            "story": rewards + story if has_begun else story + rewards,
            "beats": [self._drawn(present, table.moment)],
            "played": self._own(steps),
        }

    def _notes(self, step: ToldStep) -> list[Json]:
        """Make a line for each move in this step that was played for a person."""
        is_minor = words_of(self.game).is_minor
        notes = []
        for at, by in step.played_by.items():
            event = step.events[at]
            note = played_by_note(event, by, self.say)
            if is_minor(event):  # no other line tells of it
                note = f"{words_of(self.game).event(event, self.say)} {note}"
            notes.append(Line(note, minor=True)._asdict())
        return notes

    def _rewards(self) -> list[str]:
        game, last = self.game, self.table.previous
        given = " ".join(stage_of(game).rewards(self.table.options, self.say))
        if last and not given and stage_of(game).rewards(game.next_game(last.state), self.say):
            return [self.say("There are no rewards, since a player who had earned one has left.")]
        return [given] if given else []

    def _tags(self) -> list[tuple[str, str]]:
        """Those that the others can still see, from the step that put the present race."""
        tags: dict[str, str] = {}
        for step in self._steps(self.node.race_asked - 1) if self.node.race_asked else ():
            for beat in self._beats(step)[1]:
                for event in beat.events:
                    for source, target in self.game.layout.movements(event):
                        tags.pop(source, None)
                        tags.pop(target, None)
                tags = dict(beat.tags) or tags
        return [*tags.items()]

    def _beats(self, step: ToldStep) -> tuple[View, list[Beat]]:
        """Give the view before a step, and the pictures in which the step is played out."""
        node = step.node
        assert node.previous is not None
        game, seat = self.game, self.seat
        before, after = game.view(node.previous.state, seat), game.view(node.state, seat)
        return before, [*stage_of(game).beats(before, step.events, after, self.say)]

    def _played_out(self, steps: list[ToldStep]) -> Json:
        game, seat = self.game, self.seat
        beats = []
        done_for_you = []
        for step in steps:
            node = step.node
            before, shown = self._beats(step)
            drawn = [self._drawn(beat, node.moment) for beat in shown]
            drawn[0]["story"] += self._notes(step)
            beats += drawn
            is_default = played_by(self.room.played_for, node.moment) == CLOCK
            if node.action and node.action.seat == seat and is_default:
                done_for_you.append(stage_of(game).label(before, node.action, self.say))
        stage: Json = {"beats": beats, "played": self._own(steps)}
        if done_for_you and seat not in self.people.away:
            moves = self.say("; ").join(done_for_you)
            stage["notice"] = self.say("Time ran out. Done for you: {moves}.", moves=moves)
        return stage

    def _own(self, steps: list[ToldStep]) -> list[Json]:
        """So that a client can tell what became of a press, even after a lost connection."""
        return [
            {"moment": node.moment, "step": str(node.action)}
            for node, *_ in steps
            if node.action and node.action.seat == self.seat
        ]

    def _drawn(self, beat: Beat, moment: int) -> Json:
        if stage_of(self.game).ends_open and beat.view.outcome:
            beat = evolve(beat, view=evolve(self.game.reveal(self.table.state), seat=self.seat))
        return frames.drawn(self.game, beat, self.say) | {"moment": moment}

    def _waiting(self) -> str:
        """People come first, since a bot never keeps anyone waiting for long."""
        say = self.say
        if self.table.outcome:
            return say("The game is over.")
        seats = sorted(self.table.turn.seats, key=self.people.is_kept_by_a_bot)
        names = [*map(say.who, seats)]
        if len(names) > _NAMED:
            names[_NAMED - 1 :] = [say("{count} others", count=len(names) - _NAMED + 1)]
        return say("Waiting for {whom}.", whom=say.join(names))

    def _standing(self, standing: Standing) -> Json:
        seat = standing.seat
        name = well_formed(standing.name or "") if seat is None else self.say.subject(seat)
        return {"seat": seat, "name": name, "wins": standing.wins, "points": standing.points}

    def _result(self) -> Json | None:
        game, table, say = self.game, self.table, self.say
        if table.outcome is None:
            return None
        last = frames.story(game, table.log(self.seat, max(0, table.moment - 2)), say)
        deciding = [line["text"] for line in last if not line["minor"]][-_DECIDING:]
        rewards = " ".join(stage_of(game).rewards(game.next_game(table.state), say))
        return {
            "lines": deciding,
            "ranks": list(table.outcome.ranks),
            "rewards": rewards and say("Next game's rewards: ") + rewards,
        }
