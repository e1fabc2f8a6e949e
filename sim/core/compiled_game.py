"""The interface of a game's compiled side: four modules, which mypy checks against the protocols here."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, cast

from typing_extensions import TypeVar

from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from dominolab.sim.core.compiled_intervention import CompiledIntervention
    from dominolab.sim.core.game import Face
    from dominolab.sim.core.observations import Faces, Flow, OffBoard, ParsedMove, Reason
    from dominolab.sim.core.record_format import Deal, MoveWords
    from dominolab.sim.core.results import Detail, Sheet

R = TypeVar("R", bound=Rules, default=Rules, contravariant=True)
S = TypeVar("S", bound=BaseState, default=BaseState, contravariant=True)
V = TypeVar("V", bound=BaseView, default=BaseView, contravariant=True)


class Mechanics(Hashable, Protocol[R, S, V]):
    """The course of a game under its settings. Custom rules are the referee's job: see `make_move`."""

    def configure(self, state: S, rules: R) -> None:
        """Copy the settings into a new state. This one is plain Python."""

    def deal(self, state: S) -> None:
        """Start a game from the state's stream."""

    def lay_out(self, state: S) -> None:
        """Start a hand from the order of the state's deck."""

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

    def intervene(self, state: S, intervention: CompiledIntervention) -> int:
        """Carry out a plan of a kind that the game declares. Gives the case that it met, or NOT_YET."""


class Sampler(Hashable, Protocol[S, V]):
    """Whole games made up from one seat's view. The target state must have the same settings."""

    def sample_state(self, view: V, state: S) -> None:
        """Copy the view, and deal the unseen tiles from the state's stream, keeping all that the seat has seen."""

    def gather_clues(self, view: V, state: S) -> None:
        """The first half of `sample_state`: write in `state.hidden` which tiles are unseen, and where they can lie."""

    def deal_again(self, view: V, state: S) -> None:
        """The second half, which can be repeated for as long as the view is the same."""

    def place_hidden(self, state: S) -> None:
        """Put the tiles of `state.hidden.dealt` in the hands and the pile."""

    def copy_state(self, source: S, target: S) -> None:
        """Copy all that decides how the present hand goes on."""

    def nothing_hidden(self, view: V) -> bool:
        """Whether the seat can tell where every tile is."""


class Tracer(Hashable, Protocol[R, S]):
    """What only this game has to say about a turn, in one row of a sheet."""

    def details(self, rules: R, players: int) -> list[Detail]:
        """The sheet's columns. This one is plain Python."""

    def note_start(self, state: S, sheet: Sheet, row: int) -> None: ...

    def note_move(self, state: S, move: int, sheet: Sheet, row: int) -> None:
        """Called before each move of the turn."""

    def note_end(self, state: S, seat: int, sheet: Sheet, row: int) -> None:
        """Called before any next hand is dealt."""


class Notation(Protocol[R, S, V]):
    """The game in words: those of a record, and those that people write. This part is plain Python.

    Whatever reads words raises InputError with a sentence that says what is wrong.
    """

    # Tiles

    def tile_number(self, rules: R, faces: Sequence[Face]) -> int:
        """The number by which the kernels know a tile."""

    def as_in_set(self, faces: Sequence[Face]) -> Faces:
        """A tile the way round that the game's `tiles` lists it."""

    def read_tiles(self, text: str) -> list[Faces | None]:
        """A row of tiles, with None for each question mark."""

    # Deals

    def deal_sizes(self, rules: R) -> tuple[int, int]:
        """The tiles dealt to each hand, and to the Market."""

    def describe_deal(self, state: S) -> Deal: ...

    def start_from(self, state: S, rules: R, deal: Deal, leader: int) -> None:
        """Once the hand is laid out from a deal, set whatever the order of the deck does not decide."""

    def set_hands(self, state: S, hands: Sequence[Sequence[int]]) -> None:
        """Replace the tiles in each hand by as many others, given by their numbers."""

    def check_start(self, state: S) -> None:
        """Refuse a hand that the rules would not have started in this way."""

    def sure_leader(self, view: V) -> int | None:
        """When a hand of a match is over: who leads the next, unless a lot or the deal decides."""

    # Moves in a record

    def describe_move(self, view: V, move: int) -> MoveWords: ...

    def empty_turn(self) -> MoveWords:
        """The keys that a turn has even if none of its moves gives them."""

    def moves_in(self, turn: MoveWords) -> list[MoveWords]:
        """The moves of a record's turn."""

    def move_number(self, view: V, words: MoveWords) -> int:
        """The move that some words stand for, legal or not."""

    # Moves as people write them

    def name_move(self, view: V, move: int) -> str: ...

    def phrases_in(self, view: V, line: str, sees_hand: bool) -> list[str]:
        """The moves of a written turn. `sees_hand` is whether the writer knows all of the mover's tiles."""

    def move_reader(self) -> Callable[[V, str, int | None], ParsedMove]:
        """A function for one hand, which is given each move in turn: the view, the phrase, and any points noted.

        It needs nothing of the view but what every seat sees.
        """

    def why_illegal(self, view: V, move: int) -> str:
        """A sentence about a move that the game's own rules refuse, though the seat holds any tile that it plays."""

    # What a move does, and what it shows

    def flow(self, state: S, move: int) -> Flow:
        """Asked before the move."""

    def reasons(self, view: V, seat: int, words: MoveWords) -> list[Reason]:
        """Asked after the move: the finer causes of the mover's points. They need not cover every part."""

    def off_board(self, state: S) -> OffBoard: ...

    def exposed(self, view: V, seat: int) -> list[Faces]:
        """The tiles that everyone has seen enter a hand, and not leave it."""

    def fitting(self, view: V) -> set[Faces]:
        """The tiles that could be played now, where a hand may hold none that can."""

    def ruled_out_by(self, view: V, move: int) -> Mapping[int, set[Faces]]:
        """By seat: the tiles that it cannot be holding if this move is legal."""


OwnRules = TypeVar("OwnRules", bound=Rules, default=Rules)
OwnState = TypeVar("OwnState", bound=BaseState, default=BaseState)
OwnView = TypeVar("OwnView", bound=BaseView, default=BaseView)


@dataclass(frozen=True)
class CompiledGame(Generic[OwnRules, OwnState, OwnView]):
    rules: type[OwnRules]
    state: type[OwnState]
    view: type[OwnView]
    mechanics: Mechanics[OwnRules, OwnState, OwnView]
    sampler: Sampler[OwnState, OwnView]
    notation: Notation[OwnRules, OwnState, OwnView]
    tracer: Tracer[OwnRules, OwnState]

    def for_any_game(self) -> CompiledGame:
        """The same parts, for code that only ever hands a game its own rules, states and views."""
        return cast(CompiledGame, self)
