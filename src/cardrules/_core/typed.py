"""What lets a type checker know whose table it has."""

from typing import Generic, Protocol, TypeVar

from cardrules._core.actions import PlayerAction
from cardrules._core.values import Event, Options, View

O_co = TypeVar("O_co", bound=Options, covariant=True)
V_co = TypeVar("V_co", bound=View, covariant=True)
A_co = TypeVar("A_co", bound=PlayerAction, covariant=True)
E_co = TypeVar("E_co", bound=Event, covariant=True)
Q_co = TypeVar("Q_co", bound=str, covariant=True)


class GameTypes(Generic[O_co, V_co, A_co, E_co, Q_co]):
    """A game's options, view, seats' actions, events and questions. It has no instances."""


AnyTypes = GameTypes[Options, View, PlayerAction, Event, str]
T_co = TypeVar("T_co", bound=AnyTypes, covariant=True)


class Package(Protocol[T_co]):
    """A game's package."""

    @property
    def Types(self) -> type[T_co]: ...
