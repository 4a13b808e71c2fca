"""All that a paused game of the spec remembers outside its table.

The spec is a generator, so part of its state lies in its frames. To check a step from any state, we
bring a new game to that state's question and lay the state's cards on its table. That is sound only
if such a game is the same as one that really came there. So after every step the two are compared:
the same functions must be paused at the same places, with the same in each variable that may yet be
read, and the same to come in each loop.
"""

import dis
import gc
from copy import copy
from dataclasses import fields, is_dataclass
from functools import cache, partial
from types import FunctionType, GeneratorType

_LOOPS = (type(iter([])), type(reversed([])), type(iter(())), type(iter(range(0))))
_NO_WAY_ON = ("RETURN_", "RAISE_VARARGS", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")


def paused(game, name_of):
    """Describe a paused game as plain data.

    `name_of` describes a thing of the table, such as a card, and gives `None` for anything else.
    """

    def describe(value):
        if (name := name_of(value)) is not None:
            return name
        match value:
            case GeneratorType():
                return frame(value)
            case list() | tuple():
                return [describe(each) for each in value]
            case partial():
                return [describe(value.func), describe(value.args)]
            case FunctionType():
                cells = [cell.cell_contents for cell in value.__closure__ or ()]
                is_clause = hasattr(value, "__wrapped__")  # whose cells are the same for ever
                return [value.__qualname__, [] if is_clause else describe(cells)]
        if is_dataclass(value):
            return {each.name: describe(getattr(value, each.name)) for each in fields(value)}
        return value

    def frame(generator):
        code, at = generator.gi_code, generator.gi_frame.f_lasti
        variables = generator.gi_frame.f_locals
        loops = [each for each in gc.get_referents(generator) if type(each) in _LOOPS]
        return {
            "in": code.co_qualname,
            "at": at,
            **{name: describe(variables[name]) for name in _live(code, at) if name in variables},
            "loops": [describe(list(copy(each))) for each in loops],
            "waits for": describe(generator.gi_yieldfrom),
        }

    # A game from a deal and one from a position differ only in their outermost function. That does
    # nothing more once it has called the main loop, which never returns.
    inner = game.gi_yieldfrom
    if inner and inner.gi_code.co_name in ("play_days", "play_calls"):
        game = inner
    return describe(game)


@cache
def _live(code, at):
    """Name the variables that code which goes on from this offset may read before it sets them."""
    instructions = list(dis.get_instructions(code))
    index = {each.offset: number for number, each in enumerate(instructions)}
    live = {*code.co_cellvars, *code.co_freevars}  # an inner function may read these at any time
    seen = set()
    waiting = [(index[max(offset for offset in index if offset <= at)], frozenset())]
    while waiting:
        if (place := waiting.pop()) in seen:
            continue
        seen.add(place)
        number, stored = place
        instruction = instructions[number]
        for action, name in _uses(instruction):
            if action == "STORE":
                stored |= {name}
            elif name not in stored:
                live.add(name)
        if instruction.opcode in dis.hasjrel or instruction.opcode in dis.hasjabs:
            waiting.append((index[instruction.argval], stored))
        is_last = instruction.opname.startswith(_NO_WAY_ON)
        if not is_last or instruction.opname == "RETURN_GENERATOR":
            waiting.append((number + 1, stored))
    return sorted(live)


def _uses(instruction):
    """Pair each variable that an instruction names with "LOAD" or "STORE".

    From Python 3.13, one instruction may name two, as `STORE_FAST_LOAD_FAST` does.
    """
    if "_FAST" not in instruction.opname:
        return []
    actions = [word for word in instruction.opname.split("_") if word in ("LOAD", "STORE")]
    names = instruction.argval if isinstance(instruction.argval, tuple) else [instruction.argval]
    return zip(actions, names, strict=False)
