"""The whole game at a glance: each phase, what may be played in it, and what that does."""

from cardrules._core.rules import Rules, choose, on, roll
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import SPELLINGS
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import (
    bomb,
    calls,
    end,
    going_out,
    legal,
    position,
    rewards,
    scramble,
    setup,
    states,
)
from cardrules.bakabakashika._rules.perception import perceive

RULES: Rules[Options, states.State, actions.Asks] = Rules(
    __name__,
    options=Options,
    state=states.State,
    spellings=SPELLINGS,
    start=setup.start,
    transitions=[
        on(states.Dealing, actions.Deal, setup.deal),
        on(states.Dealing, actions.Position, position.arrange),
        on(states.ShufflingRewards, actions.Shuffle, setup.shuffle_rewards_in),
        on(states.ChoosingFirst, actions.First, setup.choose_first),
        on(states.Calling, actions.Call, calls.call),
        on(states.Flipping, actions.Flip, calls.flip),
        on(states.Discarding, actions.Discard, calls.discard),
        on(states.Pointing, actions.Point, going_out.point),
        on(states.Pointing, actions.NoPoint, going_out.no_point),
        on(states.Retorting, actions.Retort, going_out.retort),
        on(states.Retorting, actions.NoRetort, going_out.no_retort),
        on(states.Scattering, actions.Scatter, going_out.scatter),
        on(states.Recalling, actions.Recall, bomb.recall),
        on(states.Taking, actions.Take, calls.take),
        on(states.Returning, actions.Draw, bomb.draw_new_hand),
        on(states.Shuffling, actions.Shuffle, calls.shuffle),
        on(states.Declaring, actions.Declare, going_out.declare),
        on(states.Declaring, actions.NoDeclare, going_out.no_declare),
        on(states.CallerShuffling, actions.Shuffle, going_out.caller_shuffles),
        on(states.Scrambling, actions.Take, scramble.take),
        on(states.Scrambling, actions.Point, scramble.point),
        on(states.Scrambling, actions.Declare, scramble.finish),
        on(states.Scrambling, actions.NoDeclare, scramble.finish),
    ],
    choices=[
        choose(states.Calling, legal.calls),
        choose(states.Flipping, legal.flips),
        choose(states.Discarding, legal.discards),
        choose(states.Pointing, legal.points),
        choose(states.Retorting, legal.retorts),
        choose(states.Recalling, legal.recalls),
        choose(states.Taking, legal.takes),
        choose(states.Declaring, legal.declarations),
        choose(states.Scrambling, legal.scrambles),
    ],
    bags=[
        roll(states.Dealing, setup.deal_bag),
        roll(states.ShufflingRewards, setup.shuffle_bag),
        roll(states.ChoosingFirst, setup.first_bag),
        roll(states.Scattering, going_out.scatter_bag),
        roll(states.Returning, bomb.draw_bag),
        roll(states.Shuffling, setup.shuffle_bag),
        roll(states.CallerShuffling, setup.shuffle_bag),
    ],
    perceive=perceive,
    position=position.describe,
    forfeit=end.forfeit,
    next_game=rewards.next_game,
)
