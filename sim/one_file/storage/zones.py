"""Zones: rows of tiles, such as a hand or a pile.

A zone's first cell is its number of tiles. Each further cell is a tile's kind, with a mask of the seats that do not
know it. A seat that has seen a tile goes on knowing it until it is shuffled, or may have been passed on unseen.

A tile also belongs to a *pool*: the tiles that a seat which does not know it could take it for. Tiles that start in
one zone are a pool, and so are known tiles that are shuffled together. Two decks thus stay apart until they are mixed.

A *clue* is what the others have learned of a hand from a pass. It is a count for each kind of tile: so many of the
hand's oldest hidden tiles are not of that kind. engine/clues.py writes the clues, and this module keeps them true.
"""

from dominolab.sim.core.streams import shuffle
from dominolab.sim.native.bits import has_bit, widen
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.native.jit import inline, step
from dominolab.sim.one_file.limits import MOST_SEATS
from dominolab.sim.one_file.storage.operations import operation
from dominolab.sim.one_file.storage.state import Area, View, layout_of, note_changing, note_reading

KIND_BITS = 8
POOL_SHIFT = KIND_BITS + MOST_SEATS
LAST_POOL = (1 << 17) - 1
NOT_THERE = -1


@inline
def kind_in(cell: int) -> int:
    return cell & ((1 << KIND_BITS) - 1)


@inline
def unknown_to(cell: int) -> int:
    return (cell >> KIND_BITS) & ((1 << MOST_SEATS) - 1)


@inline
def pool_of(cell: int) -> int:
    return cell >> POOL_SHIFT


@inline
def cell_of(kind: int, seats: int, pool: int) -> int:
    """A tile that the seats in the mask `seats` do not know."""
    return kind | (seats << KIND_BITS) | (pool << POOL_SHIFT)


@inline
def with_kind(cell: int, kind: int) -> int:
    return cell_of(kind, unknown_to(cell), pool_of(cell))


@inline
def _known_to_all_but(cell: int, seats: int) -> int:
    return cell_of(kind_in(cell), seats, pool_of(cell))


@inline
def cells_of(view: View, zone: int) -> range:
    """Where the zone's tiles are. A grid has none."""
    area = layout_of(view).areas[zone]
    count = view.cells[area.start] if area.room and not area.is_grid else 0
    return range(area.start + 1, area.start + 1 + count)


@inline
def first_clue(view: View, seat: int) -> int:
    """The cell of the clue to whether `seat` holds the first kind of tile. Those for the other kinds follow it."""
    layout = layout_of(view)
    return layout.cells_used + seat * layout.kinds_of_tile


@operation
def size_of(view: View, area: int) -> int:
    """The tiles in a zone, or the filled cells of a grid. Everybody can count those."""
    return widen(view.cells[layout_of(view).areas[area].start])


@operation
def read_tile(view: View, zone: int, place: int) -> int:
    cell = view.cells[layout_of(view).areas[zone].start + 1 + place]
    note_reading(view, unknown_to(cell))
    return kind_in(cell)


@operation
def find_tile(view: View, zone: int, kind: int) -> int:
    """The place of a tile of this kind, or NOT_THERE. Of several copies, it is the one that most seats know."""
    start = layout_of(view).areas[zone].start
    found = NOT_THERE
    fewest_unknown = 1 << MOST_SEATS
    any_unknown = 0
    for place in range(view.cells[start]):
        cell = view.cells[start + 1 + place]
        any_unknown |= unknown_to(cell)
        if kind_in(cell) == kind and unknown_to(cell) < fewest_unknown:
            found = place
            fewest_unknown = unknown_to(cell)
    note_reading(view, any_unknown if found == NOT_THERE else fewest_unknown)
    return found


@inline
def _has_clues(view: View, zone: int) -> bool:
    layout = layout_of(view)
    seat = zone - layout.hands
    return view.seats_with_clues != 0 and 0 <= seat < view.players and has_bit(view.seats_with_clues, seat)


@inline
def drop_clues(view: View, zone: int) -> None:
    if _has_clues(view, zone):
        view.seats_with_clues &= ~(1 << (zone - layout_of(view).hands))


@inline
def _shorten_clues(view: View, seat: int, kind: int, is_seen: bool) -> None:
    """A hidden tile has left the hand. Nobody saw which of them it was, so take it to be the oldest that it can be."""
    first = first_clue(view, seat)
    oldest = view.cells[first + kind] if is_seen else 0
    for cell in range(first, first + layout_of(view).kinds_of_tile):
        view.cells[cell] -= view.cells[cell] > oldest


@inline
def take_out(view: View, zone: int, place: int, is_seen: bool) -> int:
    """Remove a tile, and return its cell. `is_seen` is whether it goes to where everybody sees it."""
    note_changing(view)
    layout = layout_of(view)
    start = layout.areas[zone].start
    count = view.cells[start]
    cell = widen(view.cells[start + 1 + place])
    for later in range(start + 1 + place, start + count):
        view.cells[later] = view.cells[later + 1]
    view.cells[start + count] = 0  # or a guess at the position would keep a trace of the tile
    view.cells[start] = count - 1
    view.zones_drawn_from |= (zone < 64) << (zone & 63)
    if unknown_to(cell) and _has_clues(view, zone):
        _shorten_clues(view, zone - layout.hands, kind_in(cell), is_seen)
    return cell


@inline
def _arriving(view: View, area: Area, cell: int) -> int:
    """`cell` as it is once the seats that can see `area` have seen it.

    An observer is only trying a move, on a guess at the hidden tiles, so it learns nothing.
    """
    return _known_to_all_but(cell, unknown_to(cell) & (area.hidden_from | view.observer))


@operation
def move_from_place(view: View, source: int, place: int, target: int, to_front: bool) -> None:
    area = layout_of(view).areas[target]
    cell = _arriving(view, area, take_out(view, source, place, area.hidden_from == 0))
    count = view.cells[area.start]
    if count == area.room:  # only in a position that a player has imagined, with tiles added
        raise CodeFault("the zone is full")
    view.cells[area.start] = count + 1
    if to_front:
        drop_clues(view, target)
        for later in range(area.start + 1 + count, area.start + 1, -1):
            view.cells[later] = view.cells[later - 1]
    view.cells[area.start + 1 + (0 if to_front else count)] = cell


@operation
def place_of(view: View, zone: int, kind: int) -> int:
    place = find_tile(view, zone, kind)
    if place == NOT_THERE:
        raise CodeFault("that tile is not in the zone that it is to leave")
    return place


@operation
def move_tile(view: View, source: int, kind: int, target: int, to_front: bool) -> None:
    place = place_of(view, source, kind)
    _lose_track(view, source, target, 1 << view.seat)
    move_from_place(view, source, place, target, to_front)


@operation
def move_picked(view: View, source: int, place: int, target: int, to_front: bool) -> None:
    """Move the tile at a place that may have been picked in secret, or by chance."""
    _lose_track(view, source, target, 0)
    move_from_place(view, source, place, target, to_front)


@inline
def _lose_track(view: View, source: int, target: int, choosers: int) -> None:
    """A seat that sees neither zone, and did not choose, cannot tell which tile goes. So it loses track of them all."""
    areas = layout_of(view).areas
    blind = areas[source].hidden_from & areas[target].hidden_from & ~choosers
    if blind:
        note_changing(view)
        _join_pools(view, source)
        for cell in cells_of(view, source):
            view.cells[cell] = _known_to_all_but(view.cells[cell], unknown_to(view.cells[cell]) | blind)
        view.secret_from |= blind
        drop_clues(view, source)


@step
def _join_pools(view: View, zone: int) -> None:
    """Make one pool of all those that the zone's tiles belong to."""
    joined = pool_of(view.cells[layout_of(view).areas[zone].start + 1])
    for member in cells_of(view, zone):
        pool = pool_of(view.cells[member])
        for other in range(layout_of(view).areas_used if pool != joined else 0):
            for cell in cells_of(view, other):
                if pool_of(view.cells[cell]) == pool:
                    view.cells[cell] = cell_of(kind_in(view.cells[cell]), unknown_to(view.cells[cell]), joined)


@operation
def deal_tiles(view: View, source: int, target: int, count: int) -> None:
    held = size_of(view, source)
    if not 0 <= count <= held:
        raise CodeFault("there are not so many tiles to deal. Test len(...) first")
    for dealt in range(count):
        move_from_place(view, source, held - 1 - dealt, target, False)


@operation
def shuffle_zone(view: View, zone: int) -> None:
    note_changing(view)
    area = layout_of(view).areas[zone]
    any_unknown = 0
    for cell in cells_of(view, zone):
        any_unknown |= unknown_to(view.cells[cell])
    if any_unknown or view.last_pool == LAST_POOL:
        _join_pools(view, zone)
        pool = pool_of(view.cells[area.start + 1])
    else:
        view.last_pool += 1
        pool = view.last_pool
    for cell in cells_of(view, zone):
        view.cells[cell] = cell_of(kind_in(view.cells[cell]), area.hidden_from | view.observer, pool)
    shuffle(view.stream, view.cells, area.start + 1, area.start + 1 + view.cells[area.start])
    drop_clues(view, zone)


@operation
def show_zone(view: View, zone: int, seat: int) -> None:
    note_changing(view)
    learning = (1 << seat) & ~view.observer
    for cell in cells_of(view, zone):
        view.cells[cell] = _known_to_all_but(view.cells[cell], unknown_to(view.cells[cell]) & ~learning)
    drop_clues(view, zone)
