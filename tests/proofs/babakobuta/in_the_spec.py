"""Bringing the spec to any state of the library, and describing all that it then holds."""

from cardrules.babakobuta._rules import states
from cardrules_spec import Referee
from cardrules_spec.asking import Action, Question
from cardrules_spec.babakobuta import play_days
from cardrules_spec.babakobuta.tabletop import House, Player, Tabletop, Wolf, names
from tests.proofs.babakobuta.starts import Dusk
from tests.proofs.frames import paused
from tests.proofs.lazy.data import plain
from tests.proofs.lazy.operators import counter
from tests.proofs.lazy.steps import LAZY_RULEBOOKS
from tests.proofs.lazy.values import force

_EVERYONE = (0, 1, None)
_NO_PAIR = ("straw", "wood")


def referee_at(state):
    """Make a referee whose game waits at a state's question, with that state's table.

    It is played there on dummy cards. `frames` explains how we know that this makes no difference.
    """
    referee = Referee(LAZY_RULEBOOKS["babakobuta"])
    table, board = referee.table, state.board
    referee.options = plain(board.options)  # its own check of them would fork
    vars(table).update(referee.options)
    table.tell = lambda kind, **details: None  # on the way, for speed
    if isinstance(state, states.Holding) and not isinstance(state, states.ChoosingFirst):
        _into_the_day(referee, state)
    elif isinstance(state, states.Dealing) and board.face_up:
        _into_the_typhoon(referee, board)
    else:
        _into_the_set_up(referee, state)
    del table.tell
    _lay_cards(table, state)
    if isinstance(state, states.FirstSetting):
        _lay_placed(table.players[1 - table.first], state.facing, state.shown)
    table.played = int(not isinstance(state, states.LayingWolves))
    return referee


def _send(referee, seat, verb, *words):
    referee.question = referee.game.send(Action(seat, verb, words))


def _into_the_set_up(referee, state):
    """Play chance's steps in the bag's own order, until the state's question is asked."""
    while referee.question.asks != state.asks:
        question = referee.question
        _send(referee, None, question.asks, *(list(question.bag) * 4)[: question.count])
    _lay_wolves(referee.table, state.board)


def _into_the_typhoon(referee, board):
    _into_the_day(referee, Dusk(board._replace(face_up=board.face_up - 1), (), ()))
    deck = iter(referee.rulebook.clauses["cards.houses"].code())
    for player in referee.table.players:
        player.hand, player.placed = [next(deck) for _ in range(6)], []
    _send(referee, 0, Dusk.asks)


def _into_the_day(referee, state):
    table, board = referee.table, state.board
    _lay_wolves(table, board)
    table.first = first = force(board.first)
    for player in table.players:
        player.pigs = board.pigs[player.seat]
        player.hand = [House("straw", 1 - player.seat) for _ in range(6)]
    referee.game = play_days(table)
    referee.question = next(referee.game)
    if isinstance(state, states.Drawing | states.Reaching):
        drawer = state.drawer if isinstance(state, states.Reaching) else state.seats[0]
        if drawer != first:
            _send(referee, first, "draw", 0)
        if isinstance(state, states.Reaching):
            _lay_cards(table, state)  # the bag is made of them
            _send(referee, drawer, "draw", "blind")
        return
    _send(referee, first, "draw", 0)
    _send(referee, 1 - first, "draw", 0)
    if not isinstance(state, states.SecondSetting):
        _send(referee, 1 - first, "set", 0, 1)
    if isinstance(state, states.Open):
        _into_the_pairs(referee, state)


def _into_the_pairs(referee, state):
    """Have the last two cards set, with such pairs that the state's question comes next."""
    table = referee.table
    first, [seat] = table.first, state.seats
    placed = [_NO_PAIR, _NO_PAIR]
    if isinstance(state, states.Swapping):
        placed = state.placed  # the spec remembers who else has a pair
    elif not isinstance(state, Dusk):
        placed[seat] = ("dream", "dream")
    _lay_placed(table.players[1 - first], placed[1 - first], 2)
    table.players[first].hand = [House(name, 1 - first) for name in placed[first]]
    _send(referee, first, "set", 0, 1)
    if isinstance(state, states.Switching):
        _send(referee, seat, "peek", *state.positions)


def _lay_wolves(table, board):
    arrows = board.arrows or [None] * len(board.wolves)
    row = enumerate(zip(board.wolves, arrows, strict=True))
    table.wolves = [Wolf(name, arrow, face_up=at < board.face_up) for at, (name, arrow) in row]


def _lay_cards(table, state):
    for player, (inward, outward) in zip(table.players, getattr(state, "hands", ()), strict=False):
        player.hand = [House(name, 1 - player.seat) for name in outward]
        player.hand += [House(name, player.seat) for name in inward]
        if isinstance(state, states.Open):
            _lay_placed(player, state.placed[player.seat], 2)


def _lay_placed(player, cards, shown):
    """Put two cards before a player. All have seen the first so many, and the opponent the rest."""
    player.placed = [
        House(name, shown_to=set(_EVERYONE) if at < shown else {1 - player.seat})
        for at, name in enumerate(cards)
    ]


def all_that_is_held(referee):
    """Describe a referee's table and its paused game, as plain data.

    A hand is its outward cards in order and its inward ones sorted, since no clause orders it more.
    """
    table = referee.table
    held = dict(vars(table), played=table.played > 0, heard=None)
    held["wolves"] = [vars(wolf) for wolf in table.wolves]
    held["players"] = [
        {
            "pigs": player.pigs,
            "inward": names(player.inward),
            "outward": [(card.name, card.facing) for card in player.outward],
            "placed": [
                (card.name, card.facing, [each in card.shown_to for each in _EVERYONE])
                for card in player.placed
            ],
        }
        for player in table.players
    ]

    def name_of(value):
        match value:
            case Tabletop():
                return "the table"
            case Player():
                return f"seat {value.seat}"
            case Wolf() if any(value is each for each in table.wolves):
                return f"wolf {[value is each for each in table.wolves].index(True)}"
            case Question(bag=[_, *_]):
                return dict(vars(value), bag=counter(value.bag), check=None)
            case [House() | Wolf(), *_] if len(value) > 2:  # a pile that is about to be shuffled
                return counter(names(value))
        return None

    return {"table": held, "game": paused(referee.game, name_of)}
