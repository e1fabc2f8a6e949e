"""The interface of a game's compiled players: modules that mypy checks against the protocols here."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, Protocol, cast

from typing_extensions import TypeVar

from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.record import Record
from dominolab.strategies.parts.features import Features
from dominolab.strategies.parts.under_custom_rules import RuleScratch

V = TypeVar("V", bound=BaseView, default=BaseView, contravariant=True)
K = TypeVar("K", bound=Record, default=Record, contravariant=True)
Context = TypeVar("Context", default=object)
Move = TypeVar("Move", bound=Features, default=Features)


class References(Protocol[V, K]):
    """The two reference strategies, `random` and `greedy`."""

    def random(self, view: V, scratch: K, stream: Stream) -> int: ...

    def greedy(self, view: V, scratch: K, stream: Stream) -> int: ...

    def greedy_under_custom_rules(self, view: V, scratch: RuleScratch, stream: Stream) -> int: ...


class Describer(Hashable, Protocol[V, Context, Move]):
    """Works out the named features of a move, which weighted players rate."""

    def context_of(self, view: V) -> Context:
        """Work out once what the features of all the moves of this decision need."""

    def shortlist(self, view: V, context: Context, slack: int, stream: Stream, moves: list[int]) -> int:
        """Write the moves worth rating into `moves`, each packed with its score, and give their number."""

    def new_move(self) -> Move: ...

    def describe(self, view: V, context: Context, move: int, features: Move) -> None:
        """Fill in `features`, which must start as zeros, for a `move` that is packed with its score."""


OwnView = TypeVar("OwnView", bound=BaseView, default=BaseView)
Scratch = TypeVar("Scratch", bound=Record, default=Record)


@dataclass(frozen=True)
class CompiledFeatures(Generic[OwnView, Scratch, Context, Move]):
    view: type[OwnView]
    scratch: type[Scratch]  # of the reference strategies
    references: References[OwnView, Scratch]
    features: type[Move]
    describer: Describer[OwnView, Context, Move]

    def for_any_game(self) -> CompiledFeatures:
        """This object without its game's types, for shared code that only ever passes it views of that game."""
        return cast(CompiledFeatures, self)
