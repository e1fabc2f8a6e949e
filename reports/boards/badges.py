"""Where to put a badge on a board, so that it is near what it speaks of and covers no tile."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import ceil, floor, hypot

from dominolab.reports.boards.scene import Box, Point, SceneBoard

_STEP = 20  # the side of the squares in which the board is searched. A badge is two of them high
_OFFSETS = sorted(product(range(-14, 15), repeat=2), key=lambda offset: (hypot(*offset), -offset[1], -offset[0]))


class FreeSpace:
    """The part of `view` that the board's tiles, the `ghosts` and the badges so far have left."""

    def __init__(self, board: SceneBoard, view: Box, ghosts: Iterable[Box] = ()) -> None:
        ends = (Box(end.value.x, end.value.y, 0, 0).padded(_STEP - 2) for end in board.ends)
        boxes = (*(placed.box for placed in board.placed), *ghosts, *ends)
        self._taken = {square for box in boxes for square in _squares(box)}
        self._view = view

    def take(self, near: Point, width: float) -> Point:
        """The centre of the nearest free place for a badge. If there is none, it is `near` itself."""
        view = self._view
        for across, down in _OFFSETS:
            x = (round(near[0] / _STEP) + across) * _STEP
            y = (round(near[1] / _STEP) + down) * _STEP
            badge = Box(x, y, 0, 0).grown_to(width, 2 * _STEP)
            fits_across = view.x <= badge.x <= view.x + view.width - badge.width
            fits_down = view.y <= badge.y <= view.y + view.height - badge.height
            if fits_across and fits_down and self._taken.isdisjoint(_squares(badge)):
                self._taken.update(_squares(badge))
                return x, y
        return near


def _squares(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(floor(box.x / _STEP), ceil((box.x + box.width) / _STEP))
    return product(columns, range(floor(box.y / _STEP), ceil((box.y + box.height) / _STEP)))
