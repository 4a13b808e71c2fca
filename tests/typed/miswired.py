"""For mypy: a row whose parts do not fit is an error."""

from cardrules._core.rules import choose, on, roll
from cardrules.babakobuta import actions
from cardrules.babakobuta._rules import day, effects, legal, states

on(states.Drawing, actions.Draw, day.draw)
on(states.Drawing, actions.Draw, effects.peek)  # type: ignore[arg-type]
on(states.Peeking, actions.NoPeek, effects.peek)  # type: ignore[arg-type]
on(states.FirstSetting, actions.Set, day.set_as_second)  # type: ignore[arg-type]
choose(states.Drawing, legal.peeks)  # type: ignore[arg-type]
roll(states.Dealing, day.blind_bag)  # type: ignore[arg-type]
