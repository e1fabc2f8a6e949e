"""The moves on offer. A move's number counts through its kind, and then through its arguments like digits."""

from dominolab.sim.core.moves import MAX_MOVES
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.native.jit import inline
from dominolab.sim.one_file.storage.operations import operation
from dominolab.sim.one_file.storage.state import View, layout_of

Arguments = tuple[int, int, int, int]  # a tile is given by its kind. A move with fewer has zeros for the rest


@inline
def is_offered(view: View, move: int) -> bool:
    found = False
    for index in range(view.offered):
        found |= view.offers[index] == move
    return found


@operation
def offer(view: View, kind: int, arguments: Arguments) -> None:
    """Add a move to those on offer, unless it is there already."""
    if not view.is_listing:
        raise CodeFault("only `moves`, and the methods that it calls, may offer a move")
    rules = layout_of(view).moves[kind]
    move = 0
    for place in range(rules.count):
        digit = arguments[place] - rules.arguments[place].low
        if not 0 <= digit < rules.arguments[place].choices:
            raise CodeFault("an argument of this move is not among the values that its @move line gives")
        move = move * rules.arguments[place].choices + digit
    move += rules.first

    bit = (move * 0x9E3779B1) >> 23
    word = (bit >> 6) & 7
    if has_bit(view.offer_filter[word], bit & 63) and is_offered(view, move):
        return
    if view.offered == MAX_MOVES:
        raise CodeFault("more than 8,000 moves are on offer")
    view.offer_filter[word] |= 1 << (bit & 63)
    view.offers[view.offered] = move
    view.offered += 1
    view.kinds_offered |= 1 << kind


@operation
def kind_of_move(view: View, move: int) -> int:
    layout = layout_of(view)
    kind = 0
    for later in range(1, layout.kinds_of_move):
        kind += move >= layout.moves[later].first
    return kind


@inline
def _last_digit(view: View, kind: int, place: int, digits: int) -> tuple[int, int]:
    """The argument at `place`, which is the last of `digits`, and the digits before it."""
    rules = layout_of(view).moves[kind]
    if place >= rules.count:
        return 0, digits
    argument = rules.arguments[place]
    earlier = digits // argument.choices if place else 0
    return digits - earlier * argument.choices + argument.low, earlier


@operation
def arguments_of(view: View, kind: int, move: int) -> Arguments:
    fourth, digits = _last_digit(view, kind, 3, move - layout_of(view).moves[kind].first)
    third, digits = _last_digit(view, kind, 2, digits)
    second, digits = _last_digit(view, kind, 1, digits)
    first, digits = _last_digit(view, kind, 0, digits)
    return first, second, third, fourth


@inline
def tile_of_move(view: View, move: int) -> int:
    """The kind of the first tile that `move` names, or -1."""
    kind = kind_of_move(view, move)
    if has_bit(layout_of(view).moves_with_tiles, kind):
        arguments = arguments_of(view, kind, move)
        for place in range(len(arguments)):
            if layout_of(view).moves[kind].arguments[place].is_tile:
                return arguments[place]
    return -1
