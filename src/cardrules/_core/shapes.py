"""One walk over the types. A shape writes a value as JSON, reads it back, and gives a schema."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from functools import cached_property
from inspect import getsource
from types import NoneType, UnionType
from typing import Any, Literal, Protocol, TypeVar, Union, get_args, get_origin, get_type_hints

from attrs import fields, frozen, has

from cardrules._core.errors import UsageError, quoted
from cardrules._core.values import AsksT, Event, Options

Schema = dict[str, object]
Names = dict[str, object]
_LARGEST = 999  # no seat, slot or count comes near it


class Shape(Protocol):
    def source(self, value: str, names: Names) -> str:
        """An expression for the JSON of the expression `value`. It adds the names that it uses."""

    def read(self, data: object, path: str) -> object: ...
    def schema(self, defs: Schema) -> Schema: ...


def writer(shape: Shape) -> Callable[[object], object]:
    """Compiled, as attrs compiles its methods, since a server spends most of its time here."""
    names: Names = {}
    compiled: Callable[[object], object] = eval(f"lambda _: {shape.source('_', names)}", names)
    return compiled


def wrong(path: str, wanted: str, data: object) -> UsageError:
    return UsageError(f"{path} must be {wanted}, not {quoted(data)}.")


def _defined(kind: type, defs: Schema, body: Callable[[], Schema]) -> Schema:
    if kind.__name__ not in defs:
        defs[kind.__name__] = {"description": " ".join((kind.__doc__ or "").split()), **body()}
    return {"$ref": f"#/$defs/{kind.__name__}"}


@frozen
class Plain:
    kind: type
    wanted: str
    json_type: str

    def source(self, value: str, names: Names) -> str:
        return value

    def read(self, data: object, path: str) -> object:
        if type(data) is not self.kind or (type(data) is int and not 0 <= data <= _LARGEST):
            raise wrong(path, self.wanted, data)
        return data

    def schema(self, defs: Schema) -> Schema:
        return {"type": self.json_type} | ({"minimum": 0} if self.kind is int else {})


@frozen(eq=False)
class Choice:
    """An enum, or a literal."""

    members: Mapping[object, object]  # by their JSON
    enum: type | None = None

    def source(self, value: str, names: Names) -> str:
        if self.enum is None:
            return value
        names[name := f"plain_{len(names)}"] = {v: k for k, v in self.members.items()}.get
        return f"{name}({value})"

    def read(self, data: object, path: str) -> object:
        if not isinstance(data, str) or data not in self.members:
            raise wrong(path, f"one of {', '.join(map(str, self.members))}", data)
        return self.members[data]

    def schema(self, defs: Schema) -> Schema:
        listed: Schema = {"enum": list(self.members)}
        return _defined(self.enum, defs, lambda: listed) if self.enum else listed


@frozen
class Optional:
    inner: Shape

    def source(self, value: str, names: Names) -> str:
        inner = self.inner.source(value, names)
        return (
            f"(None if {value} is None else {inner})"
            if isinstance(self.inner, Object | Many)
            else inner
        )

    def read(self, data: object, path: str) -> object:
        return None if data is None else self.inner.read(data, path)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [self.inner.schema(defs), {"type": "null"}]}


@frozen
class Many:
    inner: Shape

    def source(self, value: str, names: Names) -> str:
        item = self.inner.source("_", names)
        if item.removesuffix("(_)").isidentifier():
            return f"[*{value}]" if item == "_" else f"[*map({item[:-3]}, {value})]"
        return f"[{item} for _ in {value}]"

    def read(self, data: object, path: str) -> object:
        if not isinstance(data, list):
            raise wrong(path, "an array", data)
        return tuple(self.inner.read(item, f"{path}[{at}]") for at, item in enumerate(data))

    def schema(self, defs: Schema) -> Schema:
        return {"type": "array", "items": self.inner.schema(defs)}


class Object:
    def __init__(self, kind: Any, given: Mapping[object, object]) -> None:
        self.kind = kind
        self.given, self.fields = given, [each.name for each in fields(kind)]
        self.tag = {"type": kind.type} if issubclass(kind, Event) else {}
        #: Left out when they are off.
        self.later: tuple[str, ...] = kind._later if issubclass(kind, Options) else ()

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        hints = get_type_hints(self.kind)
        return {name: shape_of(hints[name], self.given) for name in self.fields}

    def source(self, value: str, names: Names) -> str:
        items = [f"{key!r}: {tag!r}" for key, tag in self.tag.items()]
        for name, shape in self.shapes.items():
            item = f"{name!r}: {shape.source(f'{value}.{name}', names)}"
            items.append(
                f"**({{{item}}} if {value}.{name} else {{}})" if name in self.later else item
            )
        return f"{{{', '.join(items)}}}"

    def read(self, data: object, path: str) -> object:
        if not isinstance(data, dict):
            raise wrong(path, "an object", data)
        # Another key may be a later release's, and is ignored. But an option changes the rules.
        for key in data.keys() - {*self.fields} if issubclass(self.kind, Options) else ():
            raise UsageError(f"{path} has the unknown option {quoted(key)}.")
        for name in self.fields:
            if name not in data and name not in self.later:
                raise UsageError(f"{path} has no {name!r}.")
        shapes = {name: shape for name, shape in self.shapes.items() if name in data}
        return self.kind(**{k: shape.read(data[k], f"{path}.{k}") for k, shape in shapes.items()})

    def schema(self, defs: Schema) -> Schema:
        def body() -> Schema:
            about = descriptions(self.kind) | {"type": "Which kind of event this is."}
            parts: dict[str, Schema] = {key: {"const": value} for key, value in self.tag.items()}
            parts |= {name: shape.schema(defs) for name, shape in self.shapes.items()}
            return {
                "type": "object",
                "properties": {k: {"description": about.get(k, ""), **v} for k, v in parts.items()},
                "required": [name for name in parts if name not in self.later],
            }

        return _defined(self.kind, defs, body)


def descriptions(kind: type) -> dict[str, str]:
    """Each field's `#:` comment, which the API reference shows too."""
    found: dict[str, str] = {}
    for base in reversed(kind.__mro__):
        with suppress(OSError, TypeError):  # it has no source
            for above, name, beside in re.findall(_FIELD, getsource(base)):
                if text := " ".join((above + beside).replace("#:", "").split()):
                    found[name] = text
    return found


_FIELD = r"(?m)((?:^    #:.*\n)*)^    (\w+): [^#\n]*(#:.*)?$"
_PLAIN: dict[object, Shape] = {
    int: Plain(int, f"a whole number from 0 to {_LARGEST}", "integer"),
    bool: Plain(bool, "true or false", "boolean"),
    str: Plain(str, "text", "string"),
}


def shape_of(hint: object, given: Mapping[object, object] | None = None) -> Shape:
    """`given` says what the type variables stand for."""
    origin, args, given = get_origin(hint) or hint, get_args(hint), given or {}
    if isinstance(hint, TypeVar):
        return shape_of(given.get(hint, str))
    if origin is tuple:
        return Many(shape_of(args[0], given))
    if origin in (Union, UnionType) and len(args) == 2 and args[1] is NoneType:
        return Optional(shape_of(args[0], given))
    if origin is Literal:
        return Choice({each: each for each in args})
    if isinstance(origin, type) and issubclass(origin, Enum):
        return Choice({each.value: each for each in origin}, origin)
    if isinstance(origin, type) and has(origin):
        # Our generic classes have this one variable, which a subclass may have fixed.
        [asks] = args or get_args(getattr(origin, "__orig_bases__", [None])[0]) or [AsksT]
        return Object(origin, {AsksT: given.get(AsksT, str) if asks is AsksT else asks})
    return _PLAIN[hint]
