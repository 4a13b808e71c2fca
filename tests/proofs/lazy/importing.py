"""Importing the rules of the library and of the spec so that they can be run on lazy values.

Their source is not changed on disk. As each module loads, a few operators become calls into
`operators`, and each cached function is `merged`, since a cache would need its arguments' values.
Call `install` in a fresh process, before anything imports the rules.
"""

import ast
import builtins
import sys
from copy import deepcopy
from importlib.machinery import SourceFileLoader

from tests.proofs.lazy import operators

_REWRITTEN = (
    *("cardrules.babakobuta._rules.", "cardrules.babakobuta._cards"),
    *("cardrules.bakabakashika._rules.", "cardrules.bakabakashika._cards"),
    *("cardrules._core.chance", "cardrules._core.turns", "cardrules._core.phase"),
    "cardrules._core.refereeing",
    *("cardrules_spec.babakobuta", "cardrules_spec.bakabakashika", "cardrules_spec.asking"),
    *("cardrules_spec.general", "cardrules_spec.laws", "cardrules_spec.refereeing"),
)
_COMPARISONS = {
    ast.Is: ("identical", False),
    ast.IsNot: ("identical", True),
    ast.Eq: ("equal", False),
    ast.NotEq: ("unequal", False),
    ast.In: ("within", False),
    ast.NotIn: ("within", True),
}
_SIDE_EFFECTS = (ast.Call, ast.Yield, ast.YieldFrom, ast.NamedExpr)


def install(changes=(), *, lazy=True):
    """Change the rules as they load from now on: plant some faults, and make them fit to be lazy.

    A change is a module's name, a passage that stands once in it, and what replaces that.
    """
    assert not any(name.startswith(_REWRITTEN) for name in sys.modules), "it is too late"
    builtins.LAZY = operators
    get_code = SourceFileLoader.get_code

    def rewritten(loader, name):
        planted = [change for change in changes if change[0] == name]
        is_lazy = lazy and name.startswith(_REWRITTEN)
        if not (planted or is_lazy):
            return get_code(loader, name)
        source = loader.get_source(name)
        for _, right, wrong in planted:
            assert source.count(right) == 1, f"{right!r} must stand once in {name}"
            source = source.replace(right, wrong)
        tree = ast.parse(source)
        if is_lazy:
            tree = Rewriter(has_enums=name.startswith("cardrules.")).visit(tree)
        return compile(ast.fix_missing_locations(tree), loader.path, "exec")

    SourceFileLoader.get_code = rewritten


def _call(name, *arguments):
    return ast.Call(ast.parse(f"LAZY.{name}", mode="eval").body, list(arguments), [])


def _later(expression):
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), expression)


def _is_pure(node):
    return not any(isinstance(each, _SIDE_EFFECTS) for each in ast.walk(node))


class Rewriter(ast.NodeTransformer):
    """Rewrites the bodies of functions. What a module or a class sets up has no lazy value."""

    def __init__(self, *, has_enums=True):
        self.has_enums = has_enums  # in the library `Card` is an enum, but in the spec it is a card
        self.depth = 0

    def visit_FunctionDef(self, node):
        for at, decorator in enumerate(node.decorator_list):
            if ast.unparse(decorator).startswith(("cache", "lru_cache")) and not self.depth:
                is_method = node.args.args and node.args.args[0].arg in ("self", "cls")
                if not is_method:
                    node.decorator_list[at] = _call("pure").func
        self.depth += 1
        node.body = [self.visit(each) for each in node.body]
        self.depth -= 1
        return node

    def visit_Assign(self, node):
        match node.value:
            case ast.Call(ast.Name("cache"), [function]):
                node.value = _call("lifted", function)
                return node
        return self.generic_visit(node)

    def visit_AnnAssign(self, node):
        node.value = node.value and self.visit(node.value)
        return node

    def visit_If(self, node):
        match node:
            case ast.If(_, [ast.Expr(ast.Call(ast.Name("takes_effect")))], []):
                return ast.Pass()  # it only keeps a tally, so is not worth a fork
        return self.generic_visit(node)

    def visit_Compare(self, node):
        if len(node.ops) > 1 and all(map(_is_pure, node.comparators[:-1])):
            # `a is b is c` is `a is b and b is c`, if reading `b` twice does no harm.
            links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
            pairs = [
                ast.Compare(deepcopy(one), [op], [deepcopy(other)]) for one, op, other in links
            ]
            return self.visit(ast.BoolOp(ast.And(), pairs))
        self.generic_visit(node)
        match node:
            case ast.Compare(ast.Set(items), [ast.LtE()], [others]) if self.depth:
                return _call("subset", ast.List(items, ast.Load()), others)
        kinds = [type(each) for each in node.ops]
        if not self.depth or _COMPARISONS.keys().isdisjoint(kinds):
            return node
        assert len(kinds) == 1, f"cannot rewrite {ast.unparse(node)}"
        name, is_negated = _COMPARISONS[kinds[0]]
        call = _call(name, node.left, *node.comparators)
        return _call("negated", call) if is_negated else call

    def visit_BoolOp(self, node):
        """Rewrite `a and not b`. Any other such expression is left to fork."""
        match node:
            case ast.BoolOp(ast.And(), [one, ast.UnaryOp(ast.Not(), other)]):
                if self.depth and _is_pure(node):
                    second = _later(_call("negated", self.visit(other)))
                    return _call("both", self.visit(one), second)
        return self.generic_visit(node)

    def visit_UnaryOp(self, node):
        self.generic_visit(node)
        return _call("negated", node.operand) if self.depth and type(node.op) is ast.Not else node

    def visit_IfExp(self, node):
        is_pure = _is_pure(node.body) and _is_pure(node.orelse)
        self.generic_visit(node)
        if self.depth and is_pure:
            return _call("either", node.test, _later(node.body), _later(node.orelse))
        return node

    def visit_Subscript(self, node):
        self.generic_visit(node)
        is_looked_up = isinstance(node.slice, ast.Name | ast.Attribute)
        if self.depth and is_looked_up and isinstance(node.ctx, ast.Load):
            return _call("item", node.value, node.slice)
        return node

    def visit_Call(self, node):
        if not self.depth:
            return node
        match node:
            case ast.Call(ast.Name("all"), [ast.GeneratorExp(each, [loop]) as items]):
                if len(loop.ifs) == 1 and _is_pure(each):
                    items.elt = _call("implies", loop.ifs.pop(), _later(each))
        self.generic_visit(node)
        match node.func:
            case ast.Name(name) if name in operators.BUILT_INS:
                node.func = ast.parse(f"LAZY.BUILT_INS[{name!r}]", mode="eval").body
            case ast.Name("Card") if self.has_enums:
                node.func = _call("lifted", node.func)
            case ast.Attribute(owner, name) if name in operators.METHODS:
                return _call(name, owner, *node.args)
        return node
