"""The interface of a game's compiled side: up to four modules, which mypy checks against the protocols here."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, cast

from typing_extensions import TypeVar

from dominolab.sim.core.defaults import tracing as default_tracing
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence

    from dominolab.sim.core.compiled_intervention import CompiledIntervention
    from dominolab.sim.core.observations import Faces, OffBoard, ParsedMove, Reason, SeatHistory, TilesMoved
    from dominolab.sim.core.record_format import Deal, Face, MoveWords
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


class RecordNotation(Protocol[S, V]):
    """The part of a `Notation` that records and replays need. defaults/notation.py has one for any game."""

    def describe_deal(self, state: S) -> Deal: ...

    def describe_move(self, view: V, move: int) -> MoveWords: ...

    def empty_turn(self) -> MoveWords:
        """The keys, with their default values, that a record's turn has even if none of its moves sets them."""

    def moves_in(self, turn: MoveWords) -> list[MoveWords]:
        """The moves of a record's turn."""

    def move_number(self, view: V, words: MoveWords) -> int:
        """The number of the move that `words` describes, whether or not it is legal."""

    def name_move(self, view: V, move: int) -> str: ...

    def why_illegal(self, view: V, move: int) -> str:
        """Explain why the game's own rules refuse `move`. The caller has checked that the seat holds the tile."""

    def flow(self, state: S, move: int) -> TilesMoved:
        """The tiles that `move` would play, buy and draw. Call it before the move is made."""

    def reasons(self, view: V, seat: int, words: MoveWords) -> list[Reason]:
        """Itemise the points that `seat` scored with the move just made. The items need not cover all the points."""

    def off_board(self, state: S) -> OffBoard: ...


class Notation(RecordNotation[S, V], Protocol[R, S, V]):
    """Converts tiles, deals and moves to and from text: a game record's, and what people type. It is plain Python.

    Every method that parses input raises InputError with a sentence that says what is wrong.
    """

    # Tiles

    def tile_number(self, rules: R, faces: Sequence[Face]) -> int:
        """The number by which the kernels know a tile."""

    def as_in_set(self, faces: Sequence[Face]) -> Faces:
        """The tile with its faces in the order in which the game's `tiles` lists them."""

    def read_tiles(self, text: str) -> list[Faces | None]:
        """Parse a list of tiles. A question mark is an unseen tile, and gives None."""

    # Deals

    def deal_sizes(self, rules: R) -> tuple[int, int]:
        """How many tiles are dealt to each hand, and how many to the Market."""

    def start_from(self, state: S, rules: R, deal: Deal, leader: int) -> None:
        """Once the hand is laid out from a deal, set whatever the order of the deck does not decide."""

    def set_hands(self, state: S, hands: Sequence[Sequence[int]]) -> None:
        """Replace each seat's tiles with those in `hands`, given as tile numbers. No hand may change its size."""

    def check_start(self, state: S) -> None:
        """Raise InputError if the rules would not have let this seat start with these hands."""

    def check_starter(self, rules: R, seats: Iterable[SeatHistory], unseen: Iterable[Faces], starter: str) -> None:
        """Like `check_start`, for a transcript in which some tiles are `unseen`. `starter` is the first seat's name."""

    def sure_leader(self, view: V) -> int | None:
        """When a hand of a match is over: who leads the next, unless a lot or the deal decides."""

    # Moves as people write them

    def phrases_in(self, view: V, line: str, sees_hand: bool) -> list[str]:
        """Split `line` into a phrase for each move. `sees_hand` is whether its writer knows all the mover's tiles."""

    def move_reader(self) -> Callable[[V, str, int | None], ParsedMove]:
        """A parser for the moves of one hand, to be called on each in order with (view, phrase, points noted or None).

        It reads only the part of the view that every seat can see.
        """

    # What the play shows of the hands

    def exposed(self, view: V, seat: int) -> list[Faces]:
        """The tiles that everyone has seen enter a hand, and not leave it."""

    def fitting(self, view: V) -> set[Faces]:
        """The tiles that fit the board now. Empty for a game in which a hand can never be blocked."""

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
    sampler: Sampler[OwnState, OwnView] | None = None
    notation: Notation[OwnRules, OwnState, OwnView] | None = None
    tracer: Tracer[OwnRules, OwnState] = default_tracing

    def for_any_game(self) -> CompiledGame:
        """This object with its type parameters erased, for code that passes a game only its own states and views."""
        return cast(CompiledGame, self)
