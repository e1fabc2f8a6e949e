"""The protocols by which a game writes and reads its tiles, deals and moves. All of it is plain Python."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from dominolab.sim.core.compiled_game import R, S, V
from dominolab.sim.core.faces import Face
from dominolab.sim.core.observations import Faces, OffBoard, ParsedMove, Reason, SeatHistory, TilesMoved
from dominolab.sim.core.record_format import Deal, MoveWords


class RecordNotation(Protocol[S, V]):
    """The part of a `Notation` that records and replays need. defaults/notation.py has one for any game."""

    @property
    def move_keys(self) -> type:
        """A TypedDict, with no required key, against which the turns of a record are checked."""

    def describe_deal(self, state: S) -> Deal: ...

    def describe_move(self, view: V, move: int) -> MoveWords: ...

    def empty_turn(self) -> MoveWords:
        """The keys, with their default values, that a record's turn has even if none of its moves sets them."""

    def moves_in(self, turn: MoveWords) -> list[MoveWords]:
        """The moves of a record's turn."""

    def move_number(self, view: V, words: MoveWords) -> int:
        """The number of the move that `words` describes, whether or not it is legal."""

    def name_move(self, view: V, move: int) -> str: ...

    def names_for_others(self, state: S, move: int) -> Mapping[int, str]:
        """What each seat that will not see all of `move` may call it, such as "discard a tile" if that is face down.

        Call it before the move is made.
        """

    def why_illegal(self, view: V, move: int) -> str:
        """Explain why the game's own rules refuse `move`. The caller has checked that the seat holds the tile."""

    def flow(self, state: S, move: int) -> TilesMoved:
        """The tiles that `move` would play, take and draw. Call it before the move is made."""

    def reasons(self, view: V, seat: int, words: MoveWords) -> list[Reason]:
        """Itemise the points that `seat` scored with the move just made. The items need not cover all the points."""

    def off_board(self, state: S) -> OffBoard: ...

    def exposed(self, view: V, seat: int) -> list[Faces]:
        """The tiles that everyone has seen enter a hand, and not leave it."""


class Notation(RecordNotation[S, V], Protocol[R, S, V]):
    """Converts tiles, deals and moves to and from text: a game record's, and what people type.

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

    def deal_sizes(self, rules: R) -> tuple[int, Mapping[str, int]]:
        """How many tiles are dealt to each hand, and how many to each face-up row, by its key."""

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

    def fitting(self, view: V) -> set[Faces]:
        """The tiles that fit the board now. Empty for a game in which a hand can never be blocked."""

    def ruled_out_by(self, view: V, move: int) -> Mapping[int, set[Faces]]:
        """By seat: the tiles that it cannot be holding if this move is legal."""
