"""What tiles could do on a seat's next turn. The game itself is asked, with those tiles imagined in the seat's hand."""

from dominolab.sim.core.state import margin
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.one_file.engine.calling import try_to_run
from dominolab.sim.one_file.storage.offers import tile_of_move
from dominolab.sim.one_file.storage.state import NO_AREA, NO_OWNER, View, copy_position, layout_of
from dominolab.sim.one_file.storage.turns import LIST_MOVES, MAKE_MOVE
from dominolab.sim.one_file.storage.zones import cells_of, first_clue, kind_in, unknown_to
from dominolab.strategies.one_file.memo import Memo, Prospects


@inline
def is_in_play(memo: Memo, zone: int) -> bool:
    return zone >= 64 or has_bit(memo.zones_drawn_from, zone)


@inline
def is_ruled_out(view: View, seat: int, kind: int) -> bool:
    """Whether the clues show that no hidden tile of `seat`'s hand is of this kind."""
    if not has_bit(view.seats_with_clues, seat):
        return False
    layout = layout_of(view)
    return view.cells[first_clue(view, seat) + kind] >= view.cells[layout.areas[layout.hands + seat].start]


@step
def find_own_prospects(view: View, seat: int, memo: Memo) -> None:
    """For the tiles that `seat` holds, and those that lie face up where tiles are taken from."""
    layout = layout_of(view)
    _forget(view, memo.own)
    for zone in range(layout.areas_used):
        area = layout.areas[zone]
        is_open = area.owner == NO_OWNER and area.hidden_from == 0 and is_in_play(memo, zone)
        if is_open or zone == layout.hands + seat:
            for cell in cells_of(view, zone):
                memo.own.is_asked[kind_in(view.cells[cell])] |= not has_bit(unknown_to(view.cells[cell]), seat)
    _ask(view, seat, memo, memo.own, memo.scores_prospects)


@step
def find_opponents_prospects(view: View, seat: int, opponent: int, memo: Memo) -> None:
    """For the tiles that `opponent` may hold, as far as `seat` knows."""
    layout = layout_of(view)
    _forget(view, memo.opponent)
    for zone in range(layout.areas_used if memo.asks_opponent else 0):
        for cell in cells_of(view, zone):
            kind = kind_in(view.cells[cell])
            if has_bit(unknown_to(view.cells[cell]), seat):
                memo.opponent.is_asked[kind] |= not is_ruled_out(view, opponent, kind)
            else:
                memo.opponent.is_asked[kind] |= zone == layout.hands + opponent
    if memo.asks_opponent:
        _ask(view, opponent, memo, memo.opponent, memo.scores_prospects)


@inline
def _forget(view: View, prospects: Prospects) -> None:
    for kind in range(layout_of(view).kinds_of_tile):
        prospects.is_asked[kind] = prospects.plays[kind] = prospects.best[kind] = 0


@step
def _ask(view: View, seat: int, memo: Memo, prospects: Prospects, with_points: bool) -> None:
    layout = layout_of(view)
    if view.over or layout.hands == NO_AREA or layout.moves_with_tiles == 0:
        return
    imagined = memo.imagined
    copy_position(view, imagined)
    imagined.observer = 0
    imagined.seat = seat
    hand = layout.areas[layout.hands + seat].start
    imagined.cells[hand] = 0
    for kind in range(layout.kinds_of_tile):
        if prospects.is_asked[kind]:
            imagined.cells[hand] += 1
            imagined.cells[hand + imagined.cells[hand]] = kind
    if not _reaches_tile_moves(imagined):
        return
    for index in range(imagined.offered):
        kind = tile_of_move(imagined, imagined.offers[index])
        if kind >= 0 and prospects.is_asked[kind]:
            points = _points_of(imagined, memo.tried, imagined.offers[index]) if with_points else 0
            prospects.best[kind] = max(prospects.best[kind], points) if prospects.plays[kind] else points
            prospects.plays[kind] += 1


@inline
def _reaches_tile_moves(view: View) -> bool:
    """List the moves. If a turn starts with a move of another sort, such as a draw, make one of those first."""
    turn = view.turn
    with_tiles = layout_of(view).moves_with_tiles
    if not try_to_run(view, LIST_MOVES, 0, 0) or view.offered == 0:
        return False
    if view.kinds_offered & with_tiles:
        return True
    return try_to_run(view, MAKE_MOVE, view.offers[0], 0) and view.turn == turn and try_to_run(view, LIST_MOVES, 0, 0)


@inline
def _points_of(view: View, after: View, move: int) -> int:
    copy_position(view, after)
    return margin(after, view.seat) - margin(view, view.seat) if try_to_run(after, MAKE_MOVE, move, 0) else 0
