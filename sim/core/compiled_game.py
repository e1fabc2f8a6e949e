"""The interface of a game's compiled side: up to four modules, which mypy checks against their protocols."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, cast

from typing_extensions import TypeVar

from dominolab.sim.core.defaults import tracing as default_tracing
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from dominolab.sim.core.compiled_intervention import CompiledIntervention
    from dominolab.sim.core.notation import Notation, RecordNotation
    from dominolab.sim.core.results import TurnArray, TurnColumn

R = TypeVar("R", bound=Rules, default=Rules, contravariant=True)
S = TypeVar("S", bound=BaseState, default=BaseState, contravariant=True)
V = TypeVar("V", bound=BaseView, default=BaseView, contravariant=True)


class CoreMechanics(Hashable, Protocol[R, S, V]):
    """The rules that every game must supply, as compiled functions."""

    def configure(self, state: S, rules: R) -> None:
        """Copy the settings in `rules` into a new state. Unlike the other methods, this is plain Python."""

    def deal(self, state: S) -> None:
        """Shuffle with the state's random stream, and start a game."""

    def show_hand(self, state: S) -> None:
        """Copy the tiles of `view.seat` into the view, where its player can see them."""

    def list_moves(self, view: V, moves: list[int]) -> int:
        """Write the distinct legal moves to `moves`, and return how many there are."""

    def points_of(self, view: V, move: int) -> int:
        """The points that a legal move scores at once, signed so that more is better in every game."""

    def apply(self, state: S, move: int) -> bool:
        """Make `move` if it is legal, and return whether it was. Sets `view.over` if the move ends the hand."""


class Mechanics(CoreMechanics[R, S, V], Protocol[R, S, V]):
    """All the rules. defaults/mechanics.py can add these to a core, and referee.py applies custom rules around them."""

    def lay_out(self, state: S) -> None:
        """Start a hand from the state's deck as it is, without shuffling."""

    def is_placement(self, move: int) -> bool: ...

    def scored(self, view: V, move: int) -> int:
        """`move` with its score packed into its high bits, if this game's players expect that. See core/moves.py."""

    def next_hand(self, state: S) -> None:
        """After a hand is over: deal again if the match goes on."""

    def winners(self, view: V) -> int:
        """The winning seats of a finished game, as a bit mask."""

    def intervene(self, state: S, intervention: CompiledIntervention) -> int:
        """Carry out `intervention`, whose kind must be one that the game declares.

        Returns its case (see `InterventionKind`), or NOT_YET if it is due later in the game.
        """


class Sampler(Hashable, Protocol[S, V]):
    """Samples whole states that agree with one seat's view. The state written to must have the same settings."""

    def sample_state(self, view: V, state: S) -> None:
        """Copy the view, and deal the unseen tiles from the state's stream, keeping all that the seat has seen."""

    def gather_clues(self, view: V, state: S) -> None:
        """The first half of `sample_state`: write in `state.hidden` which tiles are unseen, and where they can lie."""

    def deal_again(self, view: V, state: S) -> None:
        """The second half of `sample_state`: deal the unseen tiles. It can be repeated while the view is the same."""

    def place_hidden(self, state: S) -> None:
        """Put the tiles of `state.hidden.dealt` in the hands and the pile."""

    def copy_state(self, source: S, target: S) -> None:
        """Copy from `source` to `target` everything that affects the rest of the present hand."""

    def nothing_hidden(self, view: V) -> bool:
        """Whether the seat can tell where every tile is."""


class Tracer(Hashable, Protocol[R, S]):
    """Writes a game's own columns of the table of turns. `row` is the present turn's index in `sheet`."""

    def details(self, rules: R, players: int) -> list[TurnColumn]:
        """The columns that this game adds. Unlike the other methods, this is plain Python."""

    def note_start(self, state: S, sheet: TurnArray, row: int) -> None: ...

    def note_move(self, state: S, move: int, sheet: TurnArray, row: int) -> None:
        """Called before each move of the turn."""

    def note_end(self, state: S, seat: int, sheet: TurnArray, row: int) -> None:
        """Called before any next hand is dealt."""


OwnRules = TypeVar("OwnRules", bound=Rules, default=Rules)
OwnState = TypeVar("OwnState", bound=BaseState, default=BaseState)
OwnView = TypeVar("OwnView", bound=BaseView, default=BaseView)


@dataclass(frozen=True)
class CompiledGame(Generic[OwnRules, OwnState, OwnView]):
    rules: type[OwnRules]
    state: type[OwnState]
    view: type[OwnView]
    mechanics: Mechanics[OwnRules, OwnState, OwnView]
    sampler: Sampler[OwnState, OwnView] | None = None
    notation: Notation[OwnRules, OwnState, OwnView] | None = None
    tracer: Tracer[OwnRules, OwnState] = default_tracing
    record_notation: RecordNotation[OwnState, OwnView] | None = None  # for a game that has no whole `notation`

    def for_any_game(self) -> CompiledGame:
        """This object with its type parameters erased, for code that passes a game only its own states and views."""
        return cast(CompiledGame, self)
