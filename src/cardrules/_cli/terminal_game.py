"""The interactive loop of `cardrules play`: one person against bots, in the terminal."""

import shlex

from cardrules._cli.console import show
from cardrules._cli.hint import print_hint
from cardrules._cli.narration import introduce, tell
from cardrules._cli.rules import print_clause
from cardrules._cli.saving import SaveFile
from cardrules._core.actions import PlayerAction, question, words_in
from cardrules._core.errors import CardRulesError, IllegalAction, NotationError
from cardrules._core.language import Message, Voice
from cardrules._core.notation import plain
from cardrules._core.randomness import generator
from cardrules._core.text import escaped, fill, pad, paragraph, width
from cardrules._games import find_game
from cardrules._narration.narrator import Narrator
from cardrules._table import Table
from cardrules.bots import create
from cardrules.bots._driver import bot_moves

_HELP = Message(
    "Type one of the moves shown, or just its words after the verb. Other "
    "commands: look, hint, rules CLAUSE, save [FILE], quit."
)
_JAPANESE = {"はい": "yes", "いいえ": "no", "ヒント": "hint", "保存": "save", "終了": "quit"}
_MOST_LABELLED = 8  # a longer menu lists its moves without their meanings
_MENU_GAP = 3  # spaces between a menu's columns


class _Quit(Exception):
    """Raised when the person asks to stop, or their input ends."""


class TerminalGame:
    """Prints what happens at a table, reads the person's moves and commands, and runs the bots."""

    def __init__(self, table: Table, lang: str, seed: int, save_file: SaveFile) -> None:
        self.table = table
        self.seed = seed
        self.save_file = save_file
        self.game = find_game(table.game)
        self.seat = seat = save_file.seat
        self.say = Voice(lang, table.names, seat)
        self.bots = {
            other: create(save_file.difficulty)
            for other in range(table.options.players)
            if other != seat
        }
        self.narrator = Narrator(table.game, lang, names=table.names, you=seat)

    def run(self) -> None:
        """Play game after game until the person quits, and then say how to resume."""
        self.save_file.autosave(self.table)
        introduce(self.game, self.say.lang)
        print(paragraph(self.say(_HELP)), end="\n\n")
        for events in self.table.log(self.seat):
            tell(self.narrator, events)
        try:
            while True:
                self.play_to_the_end()
                self.move_to(self.ask())  # the game is over, so this offers another
        except _Quit:
            pass
        finally:
            self.save_file.autosave(self.table)
            if self.save_file.path:
                words = ["cardrules", "play", "--resume", str(self.save_file.path)]
                if self.say.lang != "en":
                    words += ["--lang", self.say.lang]
                command = shlex.join(words)
                print(self.say("\nSaved. To go on: ") + escaped(command))

    def play_to_the_end(self) -> None:
        """Play the present game out. A move that is forced is played without asking."""
        while self.table.outcome is None:
            # Nobody is quickest in a terminal, so the next seat in a race is drawn by lot.
            rng = generator(self.seed, "play", self.table.moment)
            for table in bot_moves(self.table, self.bots, rng, waits=True, by_lot=True):
                self.move_to(table)
            legal = self.table.legal_actions(self.seat)
            if len(legal) == 1:
                self.move_to(self.table.play(self.seat, legal[0]))
            elif legal:
                self.move_to(self.ask())
                self.save_file.autosave(self.table)

    def move_to(self, table: Table) -> None:
        """Make this the present table, and print what has just happened."""
        self.table = table
        tell(self.narrator, table.events(self.seat))

    def ask(self) -> Table:
        """Read lines until one is a move or starts the next game, and give the table after it."""
        self.look()
        while True:
            another = self.say("Another game? [y/n] ")
            line = self.read(another if self.table.outcome else "> ")
            try:
                if table := self.handle(line):
                    return table
            except IllegalAction as error:  # the brackets hold a command that tells more
                print(paragraph(f"{self.narrator.refusal(error)} (rules {error.clause})"))
            except NotationError as error:
                print(paragraph(f"{self.narrator.refusal(error)} (help)"))
            except CardRulesError as error:
                print(paragraph(self.narrator.refusal(error)))

    def handle(self, line: str) -> Table | None:
        """Carry out one line of input. Give the new table, if the line changed it."""
        word, _, rest = " ".join(line.split()).partition(" ")
        match _JAPANESE.get(word, plain(word)):
            case "y" | "yes" if self.table.outcome:
                return self.table.next_game()
            case "n" | "no" if self.table.outcome:
                raise _Quit
            case "" | "look":
                self.look()
            case "hint":
                self.hint()
            case "help" | "?":
                print(paragraph(self.say(_HELP)))
            case "quit" | "exit" | "q":
                raise _Quit
            case "save":
                path = escaped(str(self.save_file.save(self.table, line[len(word) :].strip())))
                print(self.say("Saving to {path}, after every move.", path=path))
            case "rules" if rest:
                print_clause(self.game.name, plain(rest), self.say.lang)
            case "rules":
                introduce(self.game, self.say.lang)
            case _ if self.table.outcome:
                print(paragraph(self.say(_HELP)))
            case _:
                return self.table.play(self.seat, self.expand_answer(line))
        return None

    def expand_answer(self, line: str) -> str:
        """The step that a short answer stands for: `2` for `flip 2`, or `n` for `no-point`.

        A line that is not a short answer, such as a move in full, is given back as it is.
        """
        legal = self.table.legal_actions(self.seat)
        said = _JAPANESE.get(line, plain(line))
        # The verbs of the legal moves that have these words. In a scramble, two may.
        fitting = {
            each.verb for each in legal if said and " ".join(map(str, words_in(each))) == said
        }
        if len(fitting) > 1:
            one, other = (f"{verb} {said}" for verb in sorted(fitting))
            raise NotationError(Message("Say which: {one} or {other}.", one=one, other=other))
        verb = fitting.pop() if fitting else question(legal[-1])
        yes_or_no = {"y": verb, "yes": verb, "n": f"no-{verb}", "no": f"no-{verb}"}
        move = yes_or_no.get(said, f"{verb} {line}")
        step = f"{self.seat} {move}"
        try:
            self.table.game.parse(step)
        except NotationError:
            # If its words could follow a verb, it is a faulty short answer, to be refused as one.
            offered = {str(word) for each in legal for word in words_in(each)}
            if not all(word.isdigit() or word in offered for word in plain(line).split()):
                return line
        return step

    def look(self) -> None:
        """Print the table, and the person's moves if they are being asked."""
        view = self.table.view(self.seat)
        legal = self.table.legal_actions(self.seat)
        show(self.narrator.text(view))
        if legal:
            print(paragraph(self.narrator.prompt(view)), self.menu(legal), sep="\n")

    def hint(self) -> None:
        table, seat = self.table, self.seat
        print_hint(table.view(seat), table.log(seat), table.legal_actions(seat), self.say)

    def menu(self, legal: tuple[PlayerAction, ...]) -> str:
        """Lay out the legal moves as they are to be typed."""
        moves = [str(action).partition(" ")[2] for action in legal]  # without the seat
        column = max(map(width, moves)) + _MENU_GAP
        if len(moves) > _MOST_LABELLED:
            return fill((pad(move, column) for move in moves), "  ", "  ")
        labels = map(self.narrator.action, legal)
        return "\n".join(
            f"  {pad(m, column)}{label}" for m, label in zip(moves, labels, strict=True)
        )

    def read(self, prompt: str) -> str:
        try:
            return input(prompt).strip()
        except EOFError:
            print()
            raise _Quit from None
