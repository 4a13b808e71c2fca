"""The whole game at a glance: each phase, what may be played in it, and what that does."""

from cardrules._core.notation import Notation
from cardrules._core.rules import Rules
from cardrules.babakobuta import _end, _round, _setup, _specials, _views, actions
from cardrules.babakobuta import _states as states
from cardrules.babakobuta._cards import SPELLINGS
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._story import story

RULES: Rules[Options, states.State, _views.View] = Rules(
    options=Options,
    notation=Notation((getattr(actions, name) for name in actions.__all__), SPELLINGS),
    start=_setup.start,
    transitions={
        (states.LayingWolves, actions.Wolves): _setup.lay_wolves,
        (states.PointingArrows, actions.Arrows): _setup.point_arrows,
        (states.Dealing, actions.Deal): _setup.deal,
        (states.ChoosingFirst, actions.First): _setup.choose_first,
        (states.Drawing, actions.Draw): _round.draw,
        (states.Reaching, actions.Blind): _round.draw_blind,
        (states.SecondSetting, actions.Set): _round.set_as_second,
        (states.FirstSetting, actions.Set): _round.set_as_first,
        (states.Swapping, actions.Swap): _specials.swap,
        (states.Swapping, actions.NoSwap): _specials.no_swap,
        (states.Peeking, actions.Peek): _specials.peek,
        (states.Peeking, actions.NoPeek): _specials.no_peek,
        (states.Switching, actions.Switch): _specials.switch,
        (states.Switching, actions.NoSwitch): _specials.no_switch,
    },
    choices={
        states.Drawing: _round.draws,
        states.SecondSetting: _round.sets,
        states.FirstSetting: _round.sets,
        states.Swapping: _specials.swaps,
        states.Peeking: _specials.peeks,
        states.Switching: _specials.switches,
    },
    bags={
        states.LayingWolves: _setup.wolf_bag,
        states.PointingArrows: _setup.arrow_bag,
        states.Dealing: _setup.house_bag,
        states.ChoosingFirst: _setup.first_bag,
        states.Reaching: _round.blind_bag,
    },
    over=states.Over,
    story=story,
    view=_views.view,
    reveal=_views.reveal,
    next_game=_end.next_game,
)
