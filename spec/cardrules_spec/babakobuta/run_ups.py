"""The run-ups that Babakobuta's worked examples start from."""

from cardrules_spec.examples import RunUp

NEW = RunUp("babakobuta", {})

#                 seat 0: outward        inward       seat 1: outward         inward
DEAL = "* deal straw wood swap dream  brick straw  brick straw swap dream  wood straw"


def set_up(wolves: str, arrows: str = "1 0 0 1 1 0 1", first: int = 0) -> RunUp:
    return NEW + f"* wolves {wolves}; * arrows {arrows}; {DEAL}; * first {first}"


START = set_up("eldest rest middle typhoon rest youngest rest")
CALM = set_up("rest eldest middle typhoon rest youngest rest")
STORMY = set_up("typhoon rest middle eldest rest youngest rest")

# Seat 0 then holds straw, swap, dream outward and straw, brick, brick inward;
# seat 1 holds straw, swap, dream outward and straw, wood, wood inward.
TRADE = "0 draw 0; 1 draw 1"
BRICK_AND_WOOD = f"{TRADE}; 1 set wood wood; 0 set brick brick"

# Seat 0 keeps straw, wood outward and straw, brick inward;
# seat 1 keeps brick, straw outward and straw, wood inward.
SWAP_AND_DREAM = "0 draw 2; 1 draw 3; 1 set dream 2; 0 set swap 2"
SWAP_AND_WOOD = "0 draw 2; 1 draw 1; 1 set wood wood; 0 set swap 1"

# The wood card goes across and back, and no pair is set: both hands end as they were dealt.
NO_TRADE = "0 draw blind; * blind wood; 1 draw blind; * blind wood"
IDLE_DAY = f"{NO_TRADE}; 1 set straw wood; 0 set straw brick"

ROUTED = START + f"{TRADE}; 1 set wood wood; 0 set straw brick"

# Each has one pig left. Seat 0 has set the dream pair, seat 1 wood, and the eldest is last.
SEVENTH_DAY = (
    set_up("middle rest rest rest typhoon youngest eldest", arrows="0 0 0 0 0 0 0")
    + "; ".join([IDLE_DAY] * 5)
    + f"{DEAL}; {NO_TRADE}; 1 set straw 1; 0 set straw 0"
).in_short(
    "hand 0 wood swap dream straw straw brick-in, hand 1 brick swap dream straw straw wood-in, "
    "wolves middle rest rest rest typhoon youngest eldest, arrows 0 0 0 0 0 0 0, day 7, "
    "pigs 1 1, first 0"
) + "0 draw 2; 1 draw 0; 1 set wood wood; 0 set dream 1"

THIRD_DAY = (
    "hand 0 straw straw straw straw swap-in dream-in, hand 1 swap dream brick brick wood wood, "
    "wolves rest rest typhoon eldest youngest middle rest, arrows 1 0 0 0 1 1 0, day 3, "
    "pigs 3 3, first 0"
)


def changed(right: str, wrong: str) -> str:
    return f"* position {THIRD_DAY.replace(right, wrong)}"
