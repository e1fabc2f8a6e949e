"""The interface of a game's compiled side: three modules, which mypy checks against the protocols here."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, cast

from typing_extensions import TypeVar

from dominolab.sim.core.table import Table, World
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dominolab.sim.core.game import Face
    from dominolab.sim.core.plan import Plan
    from dominolab.sim.core.words import Deal, MoveWords

R = TypeVar("R", bound=Rules, default=Rules, contravariant=True)
S = TypeVar("S", bound=World, default=World, contravariant=True)
V = TypeVar("V", bound=Table, default=Table, contravariant=True)


class Mechanics(Hashable, Protocol[R, S, V]):
    """The course of a game under its settings. Custom rules are the referee's job: see `make_move`."""

    def configure(self, state: S, rules: R) -> None:
        """Copy the settings into a new state. This one is plain Python."""

    def deal(self, state: S) -> None:
        """Start a game from the state's stream."""

    def list_moves(self, view: V, moves: list[int]) -> int:
        """Write the distinct legal moves, and give their number."""

    def is_placement(self, move: int) -> bool: ...

    def points_of(self, view: V, move: int) -> int:
        """What a legal move scores at once. More is better, in every game."""

    def scored(self, view: V, move: int) -> int:
        """A legal move with whatever the game's players expect in its score bits."""

    def apply(self, state: S, move: int) -> bool:
        """Make a move if it is legal, and say whether it was. The view is `over` when the hand is."""

    def next_hand(self, state: S) -> None:
        """After a hand is over: deal again if the match goes on."""

    def show_hand(self, state: S) -> None:
        """Put the tiles of the view's seat in the view."""

    def winners(self, view: V) -> int:
        """A mask of seats."""

    def intervene(self, state: S, plan: Plan) -> int:
        """Carry out a plan of a kind that the game declares. Gives the case that it met, or NOT_YET."""


class Sampler(Hashable, Protocol[S, V]):
    """Whole games made up from one seat's view. The target state must have the same settings."""

    def sample_world(self, view: V, state: S) -> None:
        """Copy the view, and deal the unseen tiles from the state's stream, keeping all that the seat has seen."""

    def copy_world(self, source: S, target: S) -> None:
        """Copy all that decides how the present hand goes on."""

    def nothing_hidden(self, view: V) -> bool:
        """Whether the seat can tell where every tile is."""


class Notation(Protocol[R, S, V]):
    """The game in the words of a record. This part is plain Python."""

    def tile_number(self, rules: R, faces: Sequence[Face]) -> int:
        """The number by which the kernels know a tile."""

    def describe_move(self, view: V, move: int) -> MoveWords: ...

    def empty_turn(self) -> MoveWords:
        """The keys that a turn has even if none of its moves gives them."""

    def describe_deal(self, state: S) -> Deal: ...


OwnRules = TypeVar("OwnRules", bound=Rules, default=Rules)
OwnState = TypeVar("OwnState", bound=World, default=World)
OwnView = TypeVar("OwnView", bound=Table, default=Table)


@dataclass(frozen=True)
class Parts(Generic[OwnRules, OwnState, OwnView]):
    rules: type[OwnRules]
    state: type[OwnState]
    view: type[OwnView]
    mechanics: Mechanics[OwnRules, OwnState, OwnView]
    sampler: Sampler[OwnState, OwnView]
    notation: Notation[OwnRules, OwnState, OwnView]

    def for_any_game(self) -> Parts:
        """The same parts, for code that only ever hands a game its own rules, states and views."""
        return cast(Parts, self)
