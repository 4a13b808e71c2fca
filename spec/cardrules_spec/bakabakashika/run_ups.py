"""The run-ups that Bakabakashika's worked examples start from."""

from dataclasses import replace

from cardrules_spec.examples import RunUp


def new(players: int, **options: object) -> RunUp:
    return RunUp("bakabakashika", {"players": players, **options})


def everyone(players: int, step: str) -> str:
    return "; ".join(f"{seat} {step}" for seat in range(players))


def umashi(players: int, caller: int, position: int) -> str:
    """Everyone flips the same position."""
    return f"{caller} call umashi; {everyone(players, f'flip {position}')}"


def shikashi(players: int, caller: int) -> str:
    """Everyone discards its rightmost card."""
    return f"{caller} call shikashi; {everyone(players, 'discard 4')}"


def idle_shikashi(players: int, caller: int) -> str:
    """A whole call in which everyone takes its own discard back, so that nothing changes."""
    takes = "; ".join(f"{seat} take {2 + seat}" for seat in range(players))
    return f"{shikashi(players, caller)}; {takes}; {everyone(players, 'no-declare')}"


def in_order(run_up: RunUp) -> RunUp:
    """The same with `scramble` off. A long way that had scrambles no longer leads there."""
    return replace(run_up.using(scramble=False), long_way=())


TWO = new(2) + "* deal blue deer red deer blue  deer blue deer blue red  blue deer; * first 0"
TWO_FINISHED = TWO + f"{shikashi(2, 0)}; 0 point 1; * scatter 0 red deer deer blue"

THREE_DEALT = new(3) + (
    "* deal blue deer red deer blue  deer blue deer blue red  blue deer blue deer red  blue deer"
)
THREE = THREE_DEALT + "* first 0"

# From each holder's left, seat 0 shows blue, deer, red, deer; seat 1 deer, blue, deer, blue; and
# seat 2 blue, deer, blue, deer. Slots 0 to 4 hold blue, deer, blue, red, red.
SCRAMBLING = THREE + shikashi(3, 0)
POINTING = in_order(SCRAMBLING)
TAKING = POINTING + everyone(3, "no-point")


def declaring(first: int) -> RunUp:
    """Three calls in, seats 0 and 2 both read horse, deer, horse, deer, deer."""
    caller = (first + 2) % 3
    two_calls_in = (
        THREE_DEALT
        + f"* first {first}; {umashi(3, first, 0)}; {everyone(3, 'no-declare')}"
        + idle_shikashi(3, (first + 1) % 3)
    ).in_short(
        "hand 0 blue-in deer red deer blue, hand 1 deer blue deer blue red, "
        f"hand 2 blue-in deer blue deer red, field blue deer, caller {caller}, last shikashi"
    )
    return two_calls_in + umashi(3, caller, 2)


def _flipping_all_five(run_up: RunUp, caller: int) -> RunUp:
    """Seats 0 and 1 flip each of their cards in turn, with an idle call in between."""
    for flipped in range(5):
        run_up += f"{umashi(2, caller, flipped)}; {everyone(2, 'no-declare')}"
        if flipped < 4:
            run_up += idle_shikashi(2, 1 - caller)
    return run_up


NO_DEER = _flipping_all_five(
    new(2) + "* deal blue blue blue blue blue  deer deer deer deer deer  red red; * first 0", 0
).in_short(
    "hand 0 blue-in blue-in blue-in blue-in blue-in, hand 1 deer deer deer deer deer, "
    "field red red, caller 1, last umashi"
)
# Seat 2 goes out by a retort, and leaves all ten horses to the others.
NO_DEER_AT_ALL = _flipping_all_five(
    new(3)
    + "* deal blue blue blue blue blue  blue blue red red red  deer deer deer deer deer  deer deer"
    + f"* first 0; {shikashi(3, 0)}; 0 point 2; 2 retort; * scatter 2 deer deer deer deer"
    + f"0 take 2; 1 take 3; {everyone(2, 'no-declare')}; * shuffle 0 blue blue blue blue blue",
    caller=1,
).in_short(
    "hand 0 blue-in blue-in blue-in blue-in blue-in, hand 1 blue-in blue-in red-in red-in red-in, "
    "field deer deer - - deer deer deer deer deer, out 2, caller 0, last umashi"
)
ONE_OUT = (
    "hand 0 blue-in red-in deer blue-in red, hand 2 blue-in blue-in deer blue-in deer, "
    "field deer blue blue red deer - deer deer, out 1, caller 2, last shikashi"
)

# Later games. Seat 0 is the genius and the last seat the fool. Once it discards, each hand
# shows deer, blue, deer, blue and can be pointed at, but for the fool's in the game of six.
READY = "deer blue deer blue red"
LATER_DEALT = new(4, bomb=True, genius=0, fool=3) + (
    f"* deal deer blue deer red  {READY}  {READY}  blue blue red  blue deer"
)
LATER = LATER_DEALT + f"* shuffle 0 {READY}; * shuffle 3 {READY}"
LATER_SCRAMBLING = LATER + shikashi(4, 3)
LATER_POINTING = in_order(LATER_SCRAMBLING)
SIX_SCRAMBLING = (
    new(6, bomb=True, genius=0, fool=5)
    + f"* deal deer deer red  {READY}  {READY}  {READY}  {READY}  blue red  blue blue blue deer"
    + f"* shuffle 0 {READY}; * shuffle 5 deer deer deer blue red; {shikashi(6, 5)}"
)


def catches(pointer: int, target: int) -> str:
    """A right point in a later game, and the pointer's cards going to the field."""
    return f"{pointer} point {target}; * scatter {pointer} deer blue deer blue"


def changed(right: str, wrong: str) -> str:
    return f"* position {ONE_OUT.replace(right, wrong)}"
