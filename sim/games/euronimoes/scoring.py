"""What a placement does to the score."""

from dominolab.sim.games.euronimoes.board import ROWS, Layout, LayoutColumn, Masks, Scoring, showing, unpack
from dominolab.sim.native.bits import has_bit, leading_zeros, lowest_bit
from dominolab.sim.native.jit import inline, step


@inline
def run_ends(masks: Masks, top: int, bottom: int) -> tuple[int, int]:
    """The first and last rows of the run that filling rows `top` to `bottom` would make."""
    above = leading_zeros(~masks.occupied << ((ROWS - top) & 63))
    return top - above, bottom + lowest_bit(~masks.occupied >> ((bottom + 1) & 63))


@inline
def run_change(masks: Masks, top: int, bottom: int, low: int, high: int) -> int:
    """How the sum of the runs' lowest numbers changes if rows `top` to `bottom` get the numbers `low` to `high`."""
    neighbours = (1 << ((top - 1) & 63)) | (2 << (bottom & 63))
    joins_lower = showing(masks, low - 1) & neighbours
    joins_higher = showing(masks, high + 1) & neighbours
    return (0 if joins_lower else low) - (high + 1 if joins_higher else 0)


@inline
def runs_and_bombs(
    scoring: Scoring, column: LayoutColumn, top: int, bottom: int, low: int, high: int
) -> tuple[int, int]:
    """For filling rows `top` to `bottom`: the change in the points of ordinary runs, and in the number of bombs."""
    first, last = run_ends(column.masks, top, bottom)
    if last - first + 1 < scoring.bomb_length:
        return run_change(column.masks, top, bottom, low, high), 0
    return _into_a_bomb(scoring, column, first, top, bottom, last)


@step
def _into_a_bomb(
    scoring: Scoring, column: LayoutColumn, first: int, top: int, bottom: int, last: int
) -> tuple[int, int]:
    """`runs_and_bombs` where rows `first` to `last` become one bomb, which replaces the runs above and below."""
    runs = 0
    bombs = 1
    for start, end in ((first, top - 1), (bottom + 1, last)):
        if end - start + 1 >= scoring.bomb_length:
            bombs -= 1
        elif start <= end:
            runs -= min(column.number[start], column.number[end])
    return runs, bombs


@inline
def ground_change(scoring: Scoring, column: LayoutColumn, top: int, bottom: int, low: int, high: int) -> int:
    runs, bombs = runs_and_bombs(scoring, column, top, bottom, low, high)
    return runs - bombs * scoring.bomb_points


@inline
def stack_change(layout: Layout, x: int, y: int) -> int:
    return -(layout.columns[x].level[y] + 1) * layout.scoring.level_points


@step
def score_change(layout: Layout, move: int) -> int:
    a, b, x, y, vertical = unpack(move)
    first, second = layout.columns[x], layout.columns[x + 1]
    if has_bit(first.masks.occupied, y):
        return stack_change(layout, x, y)
    if vertical:
        return ground_change(layout.scoring, first, y, y + 1, min(a, b), max(a, b))
    return ground_change(layout.scoring, first, y, y, a, a) + ground_change(layout.scoring, second, y, y, b, b)
