"""The parts of a scene that several games' renderers make in the same way."""

from collections import Counter
from collections.abc import Callable, Sequence

from dominolab.reports.boards.scene import Scene, Slot, TilePicture, TileRow
from dominolab.sim.core.observations import Faces, OffBoard, Spot, Step


def rows_of(off_board: OffBoard, picture: Callable[[Faces | None], TilePicture], pile_name: str) -> list[TileRow]:
    """The hands by seat, then any face-up rows, and last the pile. `picture(None)` is the back of a tile."""
    rows = [TileRow([Slot(picture(tile)) for tile in hand], seat=seat) for seat, hand in enumerate(off_board.hands)]
    for key, (tiles, prices) in off_board.rows.items():
        slots = [
            Slot(picture(tiles[place]) if place < len(tiles) else None, prices[place] if prices else None)
            for place in range(max(len(tiles), len(prices)))
        ]
        rows.append(TileRow(slots, key.capitalize()))
    return [*rows, TileRow([Slot(picture(None) if off_board.pile else None)], pile_name, size=off_board.pile)]


def slots_holding(scene: Scene, row: int, tile: TilePicture) -> tuple[int, ...]:
    return tuple(place for place, slot in enumerate(scene.rows[row].slots) if slot.tile == tile)


def points_by_place(history: Sequence[Step]) -> dict[tuple[Spot, ...], int]:
    """What the last move scored at each group of spots."""
    points = Counter[tuple[Spot, ...]]()
    for scored in history[-1].scored if history else ():
        if scored.spots and scored.seat == history[-1].seat:
            points[scored.spots] += scored.points
    return dict(points)
