"""The records of a game in one file. They are the same for every game, so the engine is compiled only once.

A tile is known by its *kind*: its index among the game's distinct tiles. An *area* is a zone of tiles, or a grid.

Unlike the views of the built-in games, this one holds the hidden tiles too, each marked with the seats that do not
know it. Masking them after every move would cost more than the move. A player therefore never works on the view
itself, but on a copy in which all that it does not know has been dealt again: see engine/sampling.py.
"""

from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.moves import MAX_MOVES
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import copy_until, record_at_address
from dominolab.sim.native.record import Record, array
from dominolab.sim.one_file.limits import (
    MOST_AREAS,
    MOST_ARGUMENTS,
    MOST_CELLS,
    MOST_FACES,
    MOST_KINDS_OF_MOVE,
    MOST_NUMBERS,
    MOST_SEATS,
    MOST_TILES,
)

NO_OWNER = -1
NO_AREA = -1
LOOKUP_BITS = 10


class NumberRules(Record):
    low: int
    high: int
    hidden_from: int  # a mask of seats
    owner: int
    seat_stride: int  # how far it is to the same number of the next seat
    ordinal: int  # its index, if the fixed numbers are not counted
    is_fixed: bool  # a setting, or the length of a list
    lasts: bool  # from one round to the next
    reported_at: int  # its place in a state's `counts`, or 0 if it is not reported


class Area(Record):
    start: int  # in the view's `cells`, where its first word is the number of its tiles or its filled cells
    room: int  # for tiles or filled cells; 0 if this area belongs to an empty seat
    hidden_from: int  # a mask of seats
    owner: int
    is_grid: bool
    width: int  # of a grid, or 0 if it has no edge
    height: int
    index_size: int  # of a grid's hash table; a power of two


class ArgumentRules(Record):
    low: int
    choices: int
    is_tile: bool


class MoveRules(Record):
    first: int  # the lowest number of a move of this kind
    count: int  # of its arguments
    arguments: list[ArgumentRules] = array(ArgumentRules, MOST_ARGUMENTS)


class StorageLayout(Record):
    """All that stays the same while one game is played under one set of rules."""

    code: int  # the address of the game's compiled `TileGame._run`
    numbers_used: int
    areas_used: int
    cells_used: int  # by the areas. The clues follow them
    hands: int  # the area of seat 0's hand, which those of the other seats follow, or NO_AREA
    chips: int  # the index of seat 0's chips
    kinds_of_tile: int
    faces_used: int
    kinds_of_move: int
    moves_with_tiles: int  # a mask of the kinds of move that have a tile as an argument
    has_later_chance: bool  # whether it may shuffle or roll after the set-up
    moves: list[MoveRules] = array(MoveRules, MOST_KINDS_OF_MOVE)
    areas: list[Area] = array(Area, MOST_AREAS)
    numbers: list[NumberRules] = array(NumberRules, MOST_NUMBERS)
    faces: list[list[int]] = array("i4", MOST_TILES, MOST_FACES)  # by kind
    # A hash table from a tile's faces, packed into one key, to its kind. An empty entry has the key 0.
    lookup_keys: list[int] = array("i8", 1 << LOOKUP_BITS)
    lookup_kinds: list[int] = array("i2", 1 << LOOKUP_BITS)
    first_numbers: list[int] = array("i4", MOST_NUMBERS)  # as they are before the set-up
    first_cells: list[int] = array("i4", MOST_CELLS)


class View(BaseView):
    layout: int  # the address of the `StorageLayout`
    stream: Stream  # for the game's shuffles and rolls
    rounds_begun: int
    moves_made: int
    is_guess: bool  # then the rules may never reach it, and a fault in the game's code is no proof of a mistake
    last_pool: int  # see zones.py
    tiles_laid: int  # on grids
    winners: int  # a mask of seats
    seats_with_clues: int  # a mask. See zones.py
    zones_drawn_from: int  # a bit for each of the first 64 areas, set once a move has taken a tile from it

    # These concern the call of the game's code that is under way.
    observer: int  # the bit of the seat on whose behalf it runs, or 0 if it may see everything
    is_listing: bool  # whether it is `moves`, which must neither change the game nor look at anything hidden
    has_peeked: bool  # whether it has read anything that the observer does not know
    mover: int
    keeps_turn: bool
    began_round: bool
    secret_from: int  # a mask of the seats that did not see all that the move did
    has_chosen_seat: bool  # whether it has said who moves next
    rating: float  # the answer of a heuristic

    kinds_offered: int  # a mask
    offered: int
    offer_filter: list[int] = array("i8", 8)  # a Bloom filter, so that most new offers need no search for a repeat

    numbers: list[int] = array("i4", MOST_NUMBERS)
    numbers_unknown_to: list[int] = array("i1", MOST_NUMBERS)  # masks of seats
    cells: list[int] = array("i4", MOST_CELLS + MOST_SEATS * MOST_TILES)
    offers: list[int] = array("i4", MAX_MOVES)


class State(BaseState):
    skips_clues: bool  # if no player would read them. They take a third of the time of a random game of Block
    hidden: Hidden
    seat_view: View


_layout_at = record_at_address(StorageLayout)


@inline
def layout_of(view: View) -> StorageLayout:
    return _layout_at(view.layout)


@inline
def copy_position(source: View, target: View) -> None:
    """Copy all that is in use, except the list of offers."""
    layout = layout_of(source)
    copy_until(target, source, "numbers")
    for index in range(layout.numbers_used):
        target.numbers[index] = source.numbers[index]
    for index in range(layout.numbers_used):
        target.numbers_unknown_to[index] = source.numbers_unknown_to[index]
    clues = source.players * layout.kinds_of_tile if source.seats_with_clues else 0
    for index in range(layout.cells_used + clues):
        target.cells[index] = source.cells[index]


@inline
def note_reading(view: View, unknown_to: int) -> None:
    """Call this whenever the game's code reads something that the seats in the mask `unknown_to` do not know."""
    if unknown_to & view.observer:
        view.has_peeked = True
        if view.is_listing:
            raise CodeFault("the moves on offer depend on something that the seat to move cannot see")


@inline
def note_changing(view: View) -> None:
    """Call this whenever the game's code changes the position."""
    if view.is_listing:
        raise CodeFault("`moves` may only offer moves, but this changes the game. Do it in a move, or in `end_turn`")
