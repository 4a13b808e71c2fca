"""The part of news that the table element draws. Its `types.js` gives the shapes."""

from attrs import evolve

from cardrules._core.actions import CHANCE
from cardrules._core.language import Voice
from cardrules._core.text import well_formed
from cardrules._core.values import Standing, View
from cardrules._games import find_game
from cardrules._interfaces.stage import Beat, Line
from cardrules._render import frames
from cardrules._render.frames import Json
from cardrules._render.offers import Offer
from cardrules._table.table import insides
from cardrules.rooms._played_for import CLOCK, ToldStep, played_by, played_by_note, told_steps
from cardrules.rooms._state import RoomState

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
        self.link = insides(table)[1]
        self.say = Voice(lang, table.names, seat)

    def since(self, since: int | None) -> Json:
        table = self.table
        offer = None if self.seat is None else Offer(table, self.seat, self.say)
        stage = {
            "at": table.moment,
            "question": table.asked_at,
            "you": self.seat,
            "number": self.say("Game {number}", number=self.link.opening.number),
            "prompt": (offer and offer.prompt()) or self._waiting(),
            "clause": self.game.blame.asking(table.state) if offer and offer.legal else None,
            "offer": offer.as_json() if offer else _NO_OFFER,
            "standings": [*map(self._standing, self.room.standings)],
            "seconds": self.room.allowed,
            "result": self._result(),
        }
        if since is None or since <= max(self.link.opening.moment, table.moment - _PLAYED_OUT):
            return stage | self._afresh()
        return stage | self._played_out(self._steps(since))

    def _steps(self, since: int) -> list[ToldStep]:
        return [*told_steps(self.link, self.room.played_for, self.seat, since)]

    def _afresh(self) -> Json:
        """The table as it stands, with the story of what has led to it."""
        game, table = self.game, self.table
        steps = self._steps(max(0, table.moment - _RETOLD))
        story = []
        for step in steps:
            story += frames.story(game, [step.events], self.say) + self._notes(step)
        rewards = [Line(text)._asdict() for text in self._rewards()]
        has_begun = any(link.action and link.action.seat != CHANCE for link, *_ in steps)
        present = Beat(table.view(self.seat), (), tags=self._tags())
        return {
            "kit": frames.kit(game, self.say.lang),
            "story": rewards + story if has_begun else story + rewards,
            "beats": [self._drawn(present, table.moment)],
            "played": self._own(steps),
        }

    def _notes(self, step: ToldStep) -> list[Json]:
        """Make a line for each move in this step that was played for a person."""
        is_minor = self.game.words.is_minor
        notes = []
        for at, by in step.played_by.items():
            event = step.events[at]
            note = played_by_note(event, by, self.say)
            if is_minor(event):  # no other line tells of it
                note = f"{self.game.words.event(event, self.say)} {note}"
            notes.append(Line(note, minor=True)._asdict())
        return notes

    def _rewards(self) -> list[str]:
        game, last = self.game, self.table.previous
        given = " ".join(game.stage.rewards(self.table.options, self.say))
        if last and not given and game.stage.rewards(game.next_game(last.state), self.say):
            return [self.say("There are no rewards, since a player who had earned one has left.")]
        return [given] if given else []

    def _tags(self) -> list[tuple[str, str]]:
        """Those that the others can still see, from the step that put the present race."""
        tags: dict[str, str] = {}
        for step in self._steps(self.link.race_asked - 1) if self.link.race_asked else ():
            for beat in self._beats(step)[1]:
                for event in beat.events:
                    for source, target in self.game.pictures.movements(event):
                        tags.pop(source, None)
                        tags.pop(target, None)
                tags = dict(beat.tags) or tags
        return [*tags.items()]

    def _beats(self, step: ToldStep) -> tuple[View, list[Beat]]:
        """Give the view before a step, and the pictures in which the step is played out."""
        link = step.link
        assert link.previous is not None
        game, seat = self.game, self.seat
        before, after = game.view(link.previous.state, seat), game.view(link.state, seat)
        return before, [*game.stage.beats(before, step.events, after, self.say)]

    def _played_out(self, steps: list[ToldStep]) -> Json:
        game, seat = self.game, self.seat
        beats = []
        done_for_you = []
        for step in steps:
            link = step.link
            before, shown = self._beats(step)
            drawn = [self._drawn(beat, link.moment) for beat in shown]
            drawn[0]["story"] += self._notes(step)
            beats += drawn
            is_default = played_by(self.room.played_for, link.moment) == CLOCK
            if link.action and link.action.seat == seat and is_default:
                done_for_you.append(game.stage.label(before, link.action, self.say))
        stage: Json = {"beats": beats, "played": self._own(steps)}
        if done_for_you and seat not in self.people.away:
            moves = self.say("; ").join(done_for_you)
            stage["notice"] = self.say("Time ran out. Done for you: {moves}.", moves=moves)
        return stage

    def _own(self, steps: list[ToldStep]) -> list[Json]:
        """So that a client can tell what became of a press, even after a lost connection."""
        return [
            {"moment": link.moment, "step": str(link.action)}
            for link, *_ in steps
            if link.action and link.action.seat == self.seat
        ]

    def _drawn(self, beat: Beat, moment: int) -> Json:
        if self.game.stage.ends_open and beat.view.outcome:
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
        rewards = " ".join(game.stage.rewards(game.next_game(table.state), say))
        return {
            "lines": deciding,
            "ranks": list(table.outcome.ranks),
            "rewards": rewards and say("Next game's rewards: ") + rewards,
        }
