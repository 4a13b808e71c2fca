"""The whole game at a glance: each phase, what may be played in it, and what that does."""

from cardrules._core.rules import Rules, choose, on, roll
from cardrules.babakobuta import actions
from cardrules.babakobuta._cards import SPELLINGS
from cardrules.babakobuta._options import Options, every_option
from cardrules.babakobuta._rules import day, effects, end, legal, position, questions, setup, states
from cardrules.babakobuta._rules.perception import perceive

RULES: Rules[Options, states.State, actions.Asks] = Rules(
    __name__,
    options=Options,
    every_option=every_option,
    state=states.State,
    spellings=SPELLINGS,
    start=setup.start,
    transitions=[
        on(states.LayingWolves, actions.Wolves, setup.lay_wolves),
        on(states.LayingWolves, actions.Position, position.arrange),
        on(states.PointingArrows, actions.Arrows, setup.point_arrows),
        on(states.Dealing, actions.Deal, setup.deal),
        on(states.ChoosingFirst, actions.First, setup.choose_first),
        on(states.Drawing, actions.Draw, day.draw),
        on(states.Reaching, actions.Blind, day.draw_blind),
        on(states.SecondSetting, actions.Set, day.set_as_second),
        on(states.FirstSetting, actions.Set, day.set_as_first),
        on(states.Swapping, actions.Swap, effects.swap),
        on(states.Swapping, actions.NoSwap, effects.no_swap),
        on(states.Peeking, actions.Peek, effects.peek),
        on(states.Peeking, actions.NoPeek, effects.no_peek),
        on(states.Switching, actions.Switch, effects.switch),
        on(states.Switching, actions.NoSwitch, effects.no_switch),
    ],
    choices=[
        choose(states.Drawing, legal.draws),
        choose(states.SecondSetting, legal.sets),
        choose(states.FirstSetting, legal.sets),
        choose(states.Swapping, legal.swaps),
        choose(states.Peeking, legal.peeks),
        choose(states.Switching, legal.switches),
    ],
    bags=[
        roll(states.LayingWolves, setup.wolf_bag),
        roll(states.PointingArrows, setup.arrow_bag),
        roll(states.Dealing, setup.house_bag),
        roll(states.ChoosingFirst, setup.first_bag),
        roll(states.Reaching, day.blind_bag),
    ],
    questions=questions.QUESTIONS,
    answers=questions.answers,
    asking_clauses=questions.ASKING_CLAUSES,
    chance_items=questions.CHANCE_ITEMS,
    perceive=perceive,
    position=position.describe,
    forfeit=end.forfeit,
    next_game=lambda over: over.board.options,  # nothing carries over
)
