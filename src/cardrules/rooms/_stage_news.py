"""The `stage` key of news: all that the table element draws. Its `types.js` gives the shapes."""

from functools import partial

from attrs import evolve

from cardrules._core.actions import CHANCE, RefereeAction
from cardrules._core.json_writing import Json, to_json
from cardrules._core.language import Voice
from cardrules._core.text import well_formed
from cardrules._core.values import Standing, View
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._narration.games._words import Sentence, seat_of
from cardrules._table.table import history_of
from cardrules.rooms._catching_up import missed, played_since_leaving
from cardrules.rooms._controls import NO_CONTROLS, Controls
from cardrules.rooms._frames import assets, frame_json, sentence_json, story_json
from cardrules.rooms._played_for import CLOCK, ToldStep, played_by, told_steps
from cardrules.rooms._state import RoomState
from cardrules.rooms.games import stage_of
from cardrules.rooms.games._stage import Frame

_RETOLD = 200  # steps of the story, for a client that starts afresh
_MOST_ANIMATED = 24  # steps, beyond which a client that is behind starts afresh
_MOST_NAMED = 3  # of those that are waited for


class StageNews:
    """Builds the `stage` of one viewer's news. The seat `None` is an onlooker."""

    def __init__(self, room: RoomState, seat: int | None, lang: str) -> None:
        self.room = room
        self.table = table = room.table
        self.people = room.people
        self.seat = seat
        self.game = find_game(table.game)
        self.stage = stage_of(self.game)
        self.words = words_of(self.game)
        self.node = history_of(table)
        self.say = Voice(lang, table.names, seat)
        self.view = table.view(seat)

    def since(self, since: int | None) -> Json:
        """Build the `stage` for a client that has shown everything up to the moment `since`.

        It gets the later steps to animate. If it has shown nothing (`None`), is in an earlier game
        or is far behind, it gets the table as it stands.
        """
        table = self.table
        controls = None if self.seat is None else Controls(table, self.view, self.say)
        if controls and not controls.legal:
            controls = None
        prompt = controls.prompt() if controls else None
        stage = {
            "at": table.moment,
            "question": table.asked_at,
            "you": self.seat,
            "number": self.say("Game {number}", number=self.node.opening.number),
            "prompt": prompt or self._waiting(),
            "clause": self.game.rules.asking_clause(table.state) if prompt else None,
            "controls": controls.as_json() if controls else NO_CONTROLS,
            "standings": [*map(self._standing, self.room.standings)],
            "seconds": self.room.allowed,
            "result": self._result(),
        }
        oldest = max(self.node.opening.moment, table.moment - _MOST_ANIMATED)
        if since is None or not oldest < since <= table.moment:
            stage |= self._afresh()
        else:
            stage |= self._animated(self._steps(since))
        if self.seat is not None and ("assets" in stage or self.seat in self.people.away):
            stage["missed"] = missed(self.node, self.room.played_for, self.seat, self.say)
        return stage

    def _steps(self, since: int) -> list[ToldStep]:
        return [*told_steps(self.node, self.room.played_for, self.seat, since)]

    def _afresh(self) -> Json:
        """Give the table as it stands, with its assets and the story of what has led to it."""
        game, table = self.game, self.table
        steps = self._steps(max(0, table.moment - _RETOLD))
        left_off = []
        if self.seat is not None:
            left_off = played_since_leaving(self.node, self.room.played_for, self.seat)[:1]
        story = []
        for step in steps:
            if step.node.moment in left_off:
                story.append(sentence_json(Sentence(self.say("You left off here."), opens=True)))
            story += self._with_who_played(story_json(game, [step.events], self.say), step)
        rewards = [sentence_json(Sentence(text)) for text in self._rewards()]
        # The rewards are told first, unless nobody has moved yet: then they are the latest line.
        has_begun = any(node.action and node.action.seat != CHANCE for node, *_ in steps)
        present = Frame(self.view, (), tags=self._tags())
        return {
            "assets": assets(game, self.say.lang),
            "story": rewards + story if has_begun else story + rewards,
            "beats": [self._beat(present, table.moment)],
            "played": self._own_steps(steps),
        }

    def _with_who_played(self, story: list[Json], step: ToldStep) -> list[Json]:
        """Add to a step's lines who played each move that was played for a person.

        The viewer's own is told as the computer's, if it has a line to itself.
        """
        story = [*story]
        for at, by in step.played_by.items():
            event = step.events[at]
            line = sentence_json(self.words.sentence(event, self.say, for_element=True))
            is_retold = seat_of(event) == self.seat and line in story
            if is_retold:
                retold = self.words.sentence(event, self._as_the_computer(), for_element=True)
                is_retold = retold.text != line["text"]
                story[story.index(line)] = line | {"text": retold.text}
            if by == CLOCK or not is_retold:
                note = step.note(at, self.say, with_sentence=self.words.is_minor(event))
                story.append(sentence_json(Sentence(note, minor=True)))
        return story

    def _as_the_computer(self) -> Voice:
        """Make a voice that calls the viewer's seat the computer's."""
        names = [*map(self.say.who, range(self.table.options.players))]
        assert self.seat is not None
        names[self.seat] = self.say("The computer (for you)")
        return Voice(self.say.lang, tuple(names))

    def _rewards(self) -> list[str]:
        """Say in at most one line what rewards this game began with, or why it had none."""
        game, last_game = self.game, self.table.previous
        given = " ".join(self.stage.rewards(self.table.options, self.say))
        if (
            last_game
            and not given
            and self.stage.rewards(game.next_game(last_game.state), self.say)
        ):
            return [self.say("There are no rewards, since a player who had earned one has left.")]
        return [given] if given else []

    def _tags(self) -> list[tuple[str, str]]:
        """Find the tags on cards, such as whose discard each was, for a client that joins in
        mid-race.

        It goes through the race's frames as a client would have. A tag goes when a card moves to or
        from its place, and a frame with tags of its own replaces them all.
        """
        if not self.node.race_asked:
            return []
        tags: dict[str, str] = {}
        for step in self._steps(self.node.race_asked - 1):
            for frame in self._frames(step):
                for event in frame.events:
                    for source, target in self.game.layout.movements(event):
                        tags.pop(source, None)
                        tags.pop(target, None)
                tags = dict(frame.tags) or tags
        return [*tags.items()]

    def _frames(self, step: ToldStep) -> list[Frame]:
        """Give the frames of a step's animation."""
        node = step.node
        after = self.view if node is self.node else self.game.view(node.state, self.seat)
        return self.stage.frames(partial(self._view_before, step), step.events, after, self.say)

    def _view_before(self, step: ToldStep) -> View:
        assert step.node.previous is not None
        view: View = self.game.view(step.node.previous.state, self.seat)
        return view

    def _animated(self, steps: list[ToldStep]) -> Json:
        """Give the frames of these steps, and a notice if the clock played the viewer's move."""
        seat = self.seat
        beats = []
        done_for_you = []
        for step in steps:
            node = step.node
            its_beats = [self._beat(frame, node.moment) for frame in self._frames(step)]
            its_beats[0]["story"] = self._with_who_played(its_beats[0]["story"], step)
            beats += its_beats
            is_default = played_by(self.room.played_for, node.moment) == CLOCK
            if node.action and node.action.seat == seat and is_default:
                done_for_you.append(
                    self.words.action(node.action, self.say, self._view_before(step))
                )
        stage: Json = {"beats": beats, "played": self._own_steps(steps)}
        if done_for_you and seat not in self.people.away:
            moves = self.say("; ").join(done_for_you)
            stage["notice"] = self.say("Time ran out. Done for you: {moves}.", moves=moves)
        return stage

    def _own_steps(self, steps: list[ToldStep]) -> list[Json]:
        """List the viewer's own steps, so that a client can tell what became of a press."""
        return [
            {"moment": node.moment, "step": to_json(node.action)}
            for node, *_ in steps
            if node.action and node.action.seat == self.seat
        ]

    def _beat(self, frame: Frame, moment: int) -> Json:
        """Describe a frame for the element's `beats`, with the moment of its step.

        A game that ends with every card turned up shows them in its last frame.
        """
        if self.stage.ends_open and frame.view.outcome:
            revealed = evolve(self.game.reveal(self.table.state), seat=self.seat)
            frame = evolve(frame, view=revealed)
        return frame_json(self.game, frame, self.say) | {"moment": moment}

    def _waiting(self) -> str:
        """Say whom the game is waiting for. People come first, since a bot never takes long."""
        say = self.say
        if self.table.outcome:
            return say("The game is over.")
        seats = sorted(self.table.turn.seats, key=self.people.is_kept_by_a_bot)
        names = [*map(say.who, seats)]
        if len(names) > _MOST_NAMED:
            named = names[: _MOST_NAMED - 1]
            names = [*named, say("{count} others", count=len(names) - len(named))]
        return say("Waiting for {whom}.", whom=say.join(names))

    def _standing(self, standing: Standing) -> Json:
        seat = standing.seat
        name = well_formed(standing.name or "") if seat is None else self.say.subject(seat)
        return {"seat": seat, "name": name, "wins": standing.wins, "points": standing.points}

    def _result(self) -> Json | None:
        """Sum up a finished game: how it was decided, the ranks, and the next game's rewards."""
        game, table, say = self.game, self.table, self.say
        if table.outcome is None:
            return None
        *_, before, last = (), *table.log(self.seat, max(0, table.moment - 2))
        deciding = [event for event in (*before, *last) if isinstance(event, self.stage.deciding)]
        if isinstance(self.node.action, RefereeAction):  # a forfeit
            deciding = [*last]
        rewards = " ".join(self.stage.rewards(game.next_game(table.state), say))
        return {
            "lines": [line.text for line in self.words.element_log(deciding, say)],
            "ranks": list(table.outcome.ranks),
            "rewards": rewards and say("Next game's rewards: ") + rewards,
        }
