"""The whole game at a glance: each phase, what may be played in it, and what that does."""

from cardrules._core.notation import Notation
from cardrules._core.rules import Rules
from cardrules.bakabakashika import _end, _round, _setup, _showdown, _specials, _views, actions
from cardrules.bakabakashika import _states as states
from cardrules.bakabakashika._cards import SPELLINGS
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._story import story

RULES: Rules[Options, states.State, _views.View] = Rules(
    options=Options,
    notation=Notation((getattr(actions, name) for name in actions.__all__), SPELLINGS),
    start=_setup.start,
    transitions={
        (states.Dealing, actions.Deal): _setup.deal,
        (states.ChoosingFirst, actions.First): _setup.choose_first,
        (states.Calling, actions.Call): _round.call,
        (states.Flipping, actions.Flip): _round.flip,
        (states.Discarding, actions.Discard): _round.discard,
        (states.Pointing, actions.Point): _showdown.point,
        (states.Pointing, actions.NoPoint): _showdown.no_point,
        (states.Retorting, actions.Retort): _showdown.retort,
        (states.Retorting, actions.NoRetort): _showdown.no_retort,
        (states.Scattering, actions.Scatter): _showdown.scatter,
        (states.Recalling, actions.Recall): _specials.recall,
        (states.Taking, actions.Take): _round.take,
        (states.Returning, actions.Draw): _specials.draw_new_hand,
        (states.Shuffling, actions.Shuffle): _round.shuffle,
        (states.Declaring, actions.Declare): _showdown.declare,
        (states.Declaring, actions.NoDeclare): _showdown.no_declare,
        (states.CallerShuffling, actions.Shuffle): _showdown.caller_shuffles,
    },
    choices={
        states.Calling: _round.calls,
        states.Flipping: _round.flips,
        states.Discarding: _round.discards,
        states.Pointing: _showdown.points,
        states.Retorting: _showdown.retorts,
        states.Recalling: _specials.recalls,
        states.Taking: _round.takes,
        states.Declaring: _showdown.declarations,
    },
    bags={
        states.Dealing: _setup.deal_bag,
        states.ChoosingFirst: _setup.first_bag,
        states.Scattering: _showdown.scatter_bag,
        states.Returning: _specials.draw_bag,
        states.Shuffling: _setup.shuffle_bag,
        states.CallerShuffling: _setup.shuffle_bag,
    },
    over=states.Over,
    story=story,
    view=_views.view,
    reveal=_views.reveal,
    next_game=_end.next_game,
)
