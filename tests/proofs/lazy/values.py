"""Lazy values: cards and numbers that stand for all that they could be, until the code must know.

A `Lazy` value lists what it can be, each with the *condition* under which it is that. A condition
is a binary decision diagram over the variables of the starting state. Arithmetic and comparison
give further lazy values. Only a branch, an index or a hash needs one answer, and that *forks* the
run: `paths` runs the same code again for each answer, until it has taken every way through.

So nothing is sampled. The paths' conditions never overlap, and between them cover every start.
"""

import operator
from functools import cache, reduce, wraps

from attrs import fields, has
from oxidd.bdd import BDDManager

_NODES, _CACHED, _THREADS = 2**25, 2**21, 1
_DIAGRAMS = BDDManager(_NODES, _CACHED, _THREADS)
ALWAYS, NEVER = _DIAGRAMS.true(), _DIAGRAMS.false()
_TWIN_BITS = []  # each variable's bits, with those that it has in a twin game
_NAMES = {}  # by a bit's number, the name of its variable
_VARIABLES = set()


def _lifted(operation):
    return lambda one, other: lift(operation, one, other)


class Lazy:
    """A value that is not yet known. Two that are the same function are one object."""

    __slots__ = ("cases", "number")

    def __init__(self, cases, number):
        self.cases = cases  # pairs of a value and its condition
        self.number = number

    def __repr__(self):
        return f"<{' or '.join(str(value) for value, _ in self.cases)}>"

    def __bool__(self):
        return force(lift(bool, self))

    def __index__(self):
        return force(self)

    def __hash__(self):
        return hash(force(self))

    def __str__(self):
        return str(force(self))

    def __radd__(self, other):
        return lift(operator.add, other, self)

    def __rsub__(self, other):
        return lift(operator.sub, other, self)

    endswith, removesuffix = _lifted(str.endswith), _lifted(str.removesuffix)
    __eq__, __ne__ = _lifted(operator.eq), _lifted(operator.ne)
    __lt__, __le__ = _lifted(operator.lt), _lifted(operator.le)
    __gt__, __ge__ = _lifted(operator.gt), _lifted(operator.ge)
    __and__ = __rand__ = _lifted(operator.and_)
    __or__ = __ror__ = _lifted(operator.or_)
    __add__, __sub__ = _lifted(operator.add), _lifted(operator.sub)
    __mul__ = __rmul__ = _lifted(operator.mul)


_MADE = {}


def from_cases(cases):
    """Make a value from pairs of what it can be and when. If that is one thing, it is not lazy."""
    conditions = {}
    for value, condition in cases:
        key = type(value), value  # True is not 1
        conditions[key] = conditions[key] | condition if key in conditions else condition
    if len(conditions) == 1:
        return next(iter(conditions))[1]
    key = frozenset(conditions.items())
    if key not in _MADE:
        _MADE[key] = Lazy([(value, each) for (_, value), each in conditions.items()], len(_MADE))
    return _MADE[key]


def cases_of(value):
    """List what a value can be, lazy or not, each with its condition."""
    return value.cases if type(value) is Lazy else [(value, ALWAYS)]


@cache
def variable(name, values):
    """Give the variable of this name, which can be any of these values."""
    width = (len(values) - 1).bit_length()
    numbers = _DIAGRAMS.add_vars(2 * width)
    _TWIN_BITS.extend(zip(numbers[::2], map(_DIAGRAMS.var, numbers[1::2]), strict=True))
    bits = [_DIAGRAMS.var(number) for number in numbers[::2]]
    conditions = [
        all_of(bit if code >> at & 1 else ~bit for at, bit in enumerate(bits))
        for code in range(len(values) - 1)
    ]
    value = from_cases(zip(values, [*conditions, ~any_of(conditions)], strict=True))
    _NAMES.update(dict.fromkeys(numbers, name))
    _VARIABLES.add(key_of(value))
    return value


def is_variable(value):
    """Say whether a value is a variable itself, and not something worked out from any."""
    return key_of(value) in _VARIABLES


@cache
def variables_in(condition):
    """Name the variables that a condition depends on."""
    if (branches := condition.cofactors()) is None:
        return frozenset()
    return frozenset([_NAMES[condition.node_var()]]).union(*map(variables_in, branches))


def collect_garbage():
    """Free the diagrams that nothing uses any more."""
    _DIAGRAMS.gc()


def all_of(conditions):
    return reduce(operator.and_, conditions, ALWAYS)


def any_of(conditions):
    return reduce(operator.or_, conditions, NEVER)


def when(value):
    """Give the condition under which a value is true."""
    return any_of(condition for each, condition in cases_of(value) if each)


def in_twin(condition):
    """Give the same condition on a second game, whose variables are free of the first's."""
    return condition.substitute(_substitution(len(_TWIN_BITS)))


@cache
def _substitution(bits):
    return ALWAYS.make_substitution(_TWIN_BITS[:bits])


class Unreachable(BaseException):
    """No start takes this path."""


class _Run:
    """One run of some code: its choice at each fork, and the starts that lead there."""

    def __init__(self, condition, choices):
        self.condition = condition
        self.choices = choices  # for each fork: its possible cases, with the one taken last
        self.forks = 0
        self.known = {}  # by number, the values that it has forced


_RUNS = []


def path_condition():
    """Give the condition on the start under which the present run has come this way."""
    return _RUNS[-1].condition


def force(value):
    """Give one of the things that a value can be on this path. Later runs take the others."""
    if type(value) is not Lazy:
        return value
    run = _RUNS[-1]
    if value.number not in run.known:
        if run.forks == len(run.choices):
            cases = [(each, run.condition & condition) for each, condition in value.cases]
            possible = [case for case in reversed(cases) if case[1].satisfiable()]
            if not possible:
                raise Unreachable
            run.choices.append(possible)
        run.known[value.number], run.condition = run.choices[run.forks][-1]
        run.forks += 1
    return run.known[value.number]


def assume(value):
    """Go on only with the starts for which a value is true."""
    if not value:
        raise Unreachable


def paths(code, condition=ALWAYS):
    """Run some code along every path, and yield each path's condition with its result.

    If it raises an exception, that is its result. It must do the same each time that it is run.
    """
    choices = []
    while True:
        _RUNS.append(run := _Run(condition, choices))
        try:
            result = code()
        except Unreachable:
            result = Unreachable
        except Exception as error:
            result = error
        finally:
            _RUNS.pop()
        assert run.forks == len(choices), "the code did not repeat itself"
        if result is not Unreachable:
            yield run.condition, result
        while choices and len(choices[-1]) == 1:
            choices.pop()
        if not choices:
            return
        choices[-1].pop()


def key_of(value):
    """Give a key that two values share only if they are the same, without forcing either."""
    kind = type(value)
    if kind is Lazy:
        return Lazy, value.number
    if kind is int or kind is bool or isinstance(value, str):  # the commonest, and `has` is slow
        return kind, value
    parts = parts_of(value)
    return (kind, value) if parts is None else (kind, *map(key_of, parts))


_LIFTED = {}


def lift(function, *values):
    """Apply a plain function to every combination of what some values can be."""
    key = function, *map(key_of, values)
    if key not in _LIFTED:
        rows = [((), ALWAYS)]
        for value in values:
            rows = [
                ((*row, each), both)
                for row, so_far in rows
                for each, condition in cases_of(value)
                if (both := so_far & condition).satisfiable()
            ]
        _LIFTED[key] = Results((condition, _result(function, row)) for row, condition in rows)
    return _LIFTED[key].get()


def _result(function, arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return error


def merged(function):
    """Wrap a pure function so that it forks the run only where its result's shape differs.

    It runs along all its own paths once for each list of arguments, and their results are joined.
    """
    known = {}

    @wraps(function)
    def call(*arguments):
        key = key_of(arguments)
        if key not in known:
            known[key] = Results(paths(lambda: function(*arguments)))
        return known[key].get()

    return call


class Results:
    """What some code gives under each of several conditions, joined wherever the shapes agree."""

    def __init__(self, results):
        by_shape = {}
        for condition, result in results:
            by_shape.setdefault(_shape(result), []).append((condition, result))
        self.joined = [_join(group) for group in by_shape.values()]
        self.which = from_cases(
            (number, condition)
            for number, group in enumerate(by_shape.values())
            for condition, _ in group
        )

    def get(self):
        """Give the result on the present path, or raise it."""
        result = self.joined[force(self.which)]
        if isinstance(result, Exception):
            raise result.with_traceback(None)
        return result


def parts_of(value):
    """List the parts of a tuple, a list or an attrs value, or give `None` for any other."""
    if isinstance(value, tuple | list):
        return value
    if has(type(value)):
        return [getattr(value, each.name) for each in fields(type(value))]
    return None


def _shape(value):
    """Give a key that two values share only if they can be joined."""
    if value is None or isinstance(value, Lazy | str | int):
        return None
    if (parts := parts_of(value)) is not None:
        return type(value), *map(_shape, parts)
    return repr(value) if isinstance(value, Exception) else id(value)


def _join(results):
    """Make one value of several of the same shape, each with its condition."""
    first = results[0][1]
    if all(result is first for _, result in results):
        return first
    if _shape(first) is None:
        cases = (
            (each, condition & inner)
            for condition, result in results
            for each, inner in cases_of(result)
        )
        return from_cases(case for case in cases if case[1].satisfiable())
    if parts_of(first) is None:
        return first
    conditions = [condition for condition, _ in results]
    columns = zip(*(parts_of(result) for _, result in results), strict=True)
    return build(type(first), [_join([*zip(conditions, each, strict=True)]) for each in columns])


def build(kind, parts):
    """Make a tuple, a list or an attrs value from its parts, with none of its own checks."""
    if not has(kind):
        return kind(parts) if kind in (tuple, list) else kind(*parts)
    value = object.__new__(kind)
    for each, part in zip(fields(kind), parts, strict=True):
        object.__setattr__(value, each.name, part)
    return value


#: Which of some steps is played. Diagrams stay small only if it comes before every other variable.
CHOICE = variable("choice", tuple(range(1024)))
