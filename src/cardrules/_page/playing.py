"""A person at seat 0, and bots at the others. Each reply holds the beats that are new."""

from itertools import islice

from cardrules._core.errors import IllegalAction, message_of
from cardrules._games import find_game
from cardrules._interfaces.stage import Beat
from cardrules._page import frames
from cardrules._page.frames import Json
from cardrules._page.offers import YOU, Offer, cuts_in, is_forced
from cardrules._page.opponents import Opponents, is_race, voice
from cardrules._render.hints import SCORES, advice, caveat, hints
from cardrules._table import Table
from cardrules.bots import Beliefs, move_scores
from cardrules.bots._seats import bot_moves
from cardrules.records import dumps

_RETOLD = 200  # steps of the story, when a game is taken up
_MOVES_HINTED = 5
_SKIPPED_AT_ONCE = 40  # moves
_TO_READ_A_NOTICE = 1.5  # seconds


class Playing:
    def __init__(self, table: Table, difficulty: str, timed: bool, lang: str) -> None:
        self.table = table
        self.game = find_game(table.game)
        self.opponents = Opponents(difficulty, table.options.players, timed)
        self.say = voice(lang, table.names, table.options.players)
        self._race: int | None = None  # the question of the latest one
        self._record = dumps(table.records)
        self._games = len(table.records)

    def taken_up(self) -> Json:
        return self._caught_up(self.table, max(0, self.table.moment - _RETOLD)) | {"afresh": True}

    def move(self, step: str, at: int) -> Json:
        try:
            return self._moved_to(self.table.play(YOU, step, at=at))
        except IllegalAction as error:
            if error.clause.startswith("turn.") or at < self.table.moment:
                return {"refused": self.say("Too late for that.")}
            why = self.say(message_of(error))
            return {"refused": why, "clause": f"{self.game.name}/rules.html#{error.clause}"}

    def think(self, seat: int) -> None:
        self.opponents.think(self.table, seat)

    def act(self, seat: int) -> Json:
        return self._moved_to(self.opponents.played(self.table, seat))

    def time_out(self, question: int) -> Json:
        table = self.table
        done = []
        while table.asked_at == question and (move := table.default_action(YOU)):
            table = table.play(YOU, move)
            done.append(self.game.words.action(move, self.say))
        reply = self._moved_to(table)
        if done:
            moves = self.say("; ").join(done)
            reply["notice"] = self.say("Time ran out. Done for you: {moves}.", moves=moves)
            reply["beats"][0]["story"].insert(0, frames.line(reply["notice"]))
            reply["beats"][-1]["seconds"] += _TO_READ_A_NOTICE
        return reply

    def skip(self) -> Json:
        """Some way toward the end, or until a bomb brings the person back."""
        table = self.table
        moves = islice(bot_moves(table, self.opponents.bots, self.opponents.rng), _SKIPPED_AT_ONCE)
        while self._may_skip(table) and (later := next(moves, None)):
            table = later
        self._record = dumps(table.records)
        return self._caught_up(table, self.table.moment)

    def next_game(self) -> Json:
        real_time = self.game.stage.real_time
        pace = {real_time: self.opponents.timed} if real_time else {}
        return self._moved_to(self.table.next_game(chance=(), names=None, position=None, **pace))

    def hint(self) -> Json:
        table, say = self.table, self.say
        view = table.view(YOU)
        log = table.log(YOU)
        legal = table.legal_actions(YOU)
        beliefs = Beliefs(table.options, YOU, log)
        scores = advice(self.game, move_scores(view, log, legal), say) if legal else []
        odds = [*hints(self.game, view, beliefs.odds(), say)]
        parts = ((say(SCORES), scores[:_MOVES_HINTED]), (caveat(beliefs.exact, say), odds))
        return {"parts": [{"title": title, "lines": lines} for title, lines in parts if lines]}

    def _may_skip(self, table: Table) -> bool:
        seats = table.turn.seats
        return bool(seats) and YOU not in seats and self.game.stage.is_out(table.view(YOU))

    def _caught_up(self, table: Table, since: int) -> Json:
        """The table as it stands, with the story of what has led to it."""
        self.table = table
        told = table.log(YOU, since)
        story = frames.story(self.game, (event for seen in told for event in seen), self.say)
        reply = self._moved_to(table)
        reply["beats"][0]["story"][:0] = story
        return reply

    def _moved_to(self, table: Table) -> Json:
        while is_forced(legal := table.legal_actions(YOU)):
            table = table.play(YOU, legal[0])
        game = self.game
        old = self.table
        is_new = bool(self.table.outcome and not table.outcome)
        state = game.start(table.options) if is_new else old.state
        steps = table.history[len(table.history) - (table.moment - old.moment) :]
        beats: list[tuple[Beat, int]] = []
        early = 0  # how many of them come before the person's own last move
        for moment, action in enumerate(steps, old.moment + 1):
            if action.seat == YOU:
                early = len(beats)
            step = game.step(state, action)
            beats += [(each, moment) for each in frames.beats_of(game, state, step, YOU, self.say)]
            state = step.state
        if is_new:
            self._games += 1
        if is_new or (steps and table.outcome):
            self._record = dumps(table.records)
        else:  # writing it afresh would replay the whole match
            self._record += "".join(f"{action}\n" for action in steps)
        self.table = table
        beats = beats or [(Beat(table.view(YOU), ()), table.moment)]
        return self._reply(self._drawn(beats, early, old)) | {"afresh": is_new}

    def _drawn(self, beats: list[tuple[Beat, int]], early: int, old: Table) -> list[Json]:
        """The last beat has the controls. While a race goes on, so do those that lead up to it."""
        table, earlier_race = self.table, self._race
        stopped = self.game.rules.phase(table.state).race is not None
        if is_race(table):
            self._race = table.asked_at
        elif not stopped:
            self._race = None
        goes_on = self._race is not None and self._race == earlier_race and not cuts_in(table)
        question = table.asked_at if cuts_in(table) or self._race is None else self._race
        drawn = []
        for number, (beat, moment) in enumerate(beats):
            if number < early and old.held(YOU):
                drawn.append(self._with_offer(beat, old, moment, question))
            elif number == len(beats) - 1 or (goes_on and number >= early):
                drawn.append(self._with_offer(beat, table, moment, question))
            else:
                drawn.append(frames.drawn(self.game, beat, self.say))
        return drawn

    def _reply(self, drawn: list[Json]) -> Json:
        table = self.table
        return {
            "beats": drawn,
            "question": table.asked_at,
            "waits": self.opponents.waits(table),
            "over": table.outcome is not None,
            "skippable": self._may_skip(table),
            "match": self._match(),
            "record": self._record,
        }

    def _with_offer(self, beat: Beat, table: Table, moment: int, question: int) -> Json:
        shown = frames.opened(self.game, beat, table.state)
        offer = Offer.at(table, self.say)
        offered = offer.as_json() | {"at": moment, "question": question}
        return frames.drawn(self.game, shown, self.say, offer.pick) | {"offer": offered}

    def _match(self) -> Json:
        table = self.table
        say = self.say
        game = self.game
        options = game.next_game(table.state) if table.outcome else table.options
        rewards = " ".join(game.stage.rewards(options, say))
        if rewards and table.outcome:
            rewards = say("Next game's rewards: ") + rewards
        elif rewards:
            rewards = say("This game's rewards: ") + rewards
        return {
            "game": game.name,
            "number": say("Game {_games}", _games=self._games),
            "rewards": rewards,
            "standings": [
                {"seat": s.seat, "name": say.subject(s.seat), "wins": s.wins, "points": s.points}
                for s in table.standings
                if s.seat is not None
            ],
        }
