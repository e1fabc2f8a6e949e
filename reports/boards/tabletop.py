"""A scene as HTML: the seats, the boards and the rows, with any suggested moves drawn on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple

from markupsafe import Markup

from dominolab.reports.boards.badges import FreeSpace
from dominolab.reports.boards.scene import (
    Box,
    Label,
    Mark,
    Placed,
    Point,
    Scene,
    SceneBoard,
    Target,
    TilePicture,
    box_around,
)
from dominolab.reports.boards.turns import called, scores_of, seat_label, winners_of
from dominolab.reports.templating import macro
from dominolab.sim.played.game import Moment

_TEMPLATE = "tabletop.html"
_MARGIN = 40  # round a board, for its axes and badges
_BADGE_WIDTH = 40
_LETTER_WIDTH = 13  # in a badge that holds a word


class Suggestion(NamedTuple):
    """A move that is drawn on the position without being made."""

    target: Target
    label: str
    kind: str  # its class in the style sheet: "made", "better" or "hint"


class _Badge(NamedTuple):
    at: Point
    points_to: Point
    text: str
    width: float


@dataclass(frozen=True)
class _ShownBoard:
    index: int
    board: SceneBoard
    view: Box
    ruling: str
    axes: Sequence[Label]
    marks: Sequence[tuple[Mark, _Badge]]
    ghosts: Sequence[tuple[Placed, str, _Badge]]  # each with the kind of its suggestion

    @cached_property
    def covered(self) -> set[Placed]:
        """The stacked tiles that have another on top, which would hide part of their numeral."""
        stacked = [placed for placed in self.board.placed if placed.level > 1]
        return {
            placed
            for placed in stacked
            for other in stacked
            if other.level > placed.level and other.box.holds(placed.middle)
        }


class _Seat(NamedTuple):
    number: int
    name: str
    role: str
    score: str
    is_active: bool
    has_won: bool


def tabletop_html(
    moment: Moment,
    scene: Scene,
    names: Sequence[str],
    *,
    active: int | None,
    own_seat: int | None = None,
    boxes: Sequence[Box] = (),
    suggestions: Sequence[Suggestion] = (),
) -> Markup:
    """`active` is the seat to point out, and `own_seat` one to draw large. `boxes` is what to show of each board."""
    boxes = boxes or [board.box for board in scene.boards]
    suggestions = _uncovered(suggestions)
    boards = [_shown(scene, index, box, suggestions) for index, box in enumerate(boxes)]
    seats = _seats(moment, names, active)
    return macro(_TEMPLATE, "tabletop")(scene, boards, seats, own_seat, suggestions)


def close_ups_html(scene: Scene, suggestions: Sequence[Suggestion]) -> list[Markup]:
    """A small picture of each suggestion alone. Those on one board show the same part of it."""
    pictures = []
    for suggestion in suggestions:
        target = suggestion.target
        if target.ghost:
            ghosts = [each.target.ghost for each in suggestions if each.target.board == target.board]
            around = box_around(ghost.box for ghost in ghosts if ghost)
            if max(around.width, around.height) > 5 * _MARGIN:  # too far apart to share a picture
                around = target.ghost.box
            box = around.padded(_MARGIN / 2).grown_to(4 * _MARGIN, 4 * _MARGIN)
            shown = replace(_shown(scene, target.board, box, [suggestion]), view=box)
            pictures.append(macro(_TEMPLATE, "board_close_up")(shown))
        elif target.row is not None:
            pictures.append(macro(_TEMPLATE, "slot_close_up")(scene.rows[target.row], target.slots[0]))
        else:
            pictures.append(Markup())
    return pictures


def loose_html(tile: TilePicture) -> Markup:
    return macro(_TEMPLATE, "loose")(tile)


def pictures_html(tiles: Iterable[TilePicture]) -> Markup:
    """The definitions to which a page's tiles refer."""
    return macro(_TEMPLATE, "pictures")(sorted(set(tiles), key=lambda tile: tile.key))


def _seats(moment: Moment, names: Sequence[str], active: int | None) -> list[_Seat]:
    configured = moment.position.configured
    winners = winners_of(moment)
    who = called(names, configured.seats)
    seats = []
    for seat, score in enumerate(scores_of(moment)):
        roles = [name for name in (*names[seat : seat + 1], seat_label(seat)) if name != who[seat]][:1]
        if configured.sides < configured.seats:
            roles.append(f"team {seat % configured.sides + 1}")
        seats.append(_Seat(seat, who[seat], ", ".join(roles), score, seat == active, seat in winners))
    return seats


def _uncovered(suggestions: Sequence[Suggestion]) -> list[Suggestion]:
    """A tile that an earlier one would cover could be misread, so it is labelled in its row and not on the board.

    A further hint for the same tile is left to the list of hints.
    """
    shown: list[Suggestion] = []
    for each in suggestions:
        target = each.target
        is_covered = any(_covers(other.target, target) for other in shown)
        is_same_tile = any((other.target.row, other.target.slots) == (target.row, target.slots) for other in shown)
        if is_covered and not is_same_tile and target.row is not None:
            shown.append(each._replace(target=target._replace(ghost=None)))
        elif not (is_covered and each.kind == "hint"):
            shown.append(each)
    return shown


def _covers(one: Target, other: Target) -> bool:
    return bool(one.ghost and other.ghost and one.board == other.board and one.ghost.overlaps(other.ghost))


def _shown(scene: Scene, index: int, box: Box, suggestions: Sequence[Suggestion]) -> _ShownBoard:
    board = scene.boards[index]
    view = box.padded(_MARGIN if board.cell else _MARGIN / 2)
    here = [(each.target.ghost, each) for each in suggestions if each.target.ghost and each.target.board == index]
    marks = []
    ghosts = []
    if board.marks or here:
        beside_the_axes = Box(box.x, box.y, box.width + _MARGIN, box.height + _MARGIN)
        space = FreeSpace(board, beside_the_axes if board.cell else view, (ghost.box for ghost, _ in here))
        for ghost, suggestion in here:
            width = _BADGE_WIDTH / 2 + _LETTER_WIDTH * len(suggestion.label)
            badge = _Badge(space.take(ghost.middle, width), ghost.middle, suggestion.label, width)
            ghosts.append((ghost, suggestion.kind, badge))
        for mark in board.marks:
            at = space.take(mark.ring.centre, _BADGE_WIDTH)
            marks.append((mark, _Badge(at, _nearest_point(mark, at), f"{mark.points:+}", _BADGE_WIDTH)))
    return _ShownBoard(index, board, view, *_grid(box, board.cell), marks, ghosts)


def _nearest_point(mark: Mark, point: Point) -> Point:
    """The point of the mark's ring that is nearest to `point`."""
    ring = mark.ring
    if not mark.is_round:
        return min(max(point[0], ring.x), ring.x + ring.width), min(max(point[1], ring.y), ring.y + ring.height)
    outward = complex(*point) - complex(*ring.centre)
    edge = complex(*ring.centre) + outward / (abs(outward) or 1) * ring.width / 2
    return edge.real, edge.imag


def _grid(box: Box, cell: int) -> tuple[str, list[Label]]:
    """The lines of a grid, as path data, and the numbers of its columns and rows."""
    if not cell:
        return "", []
    columns = range(ceil(box.x / cell), floor((box.x + box.width) / cell))
    rows = range(ceil(box.y / cell), floor((box.y + box.height) / cell))
    left = columns.start * cell
    top = rows.start * cell
    lines = [f"M{x * cell} {top}v{len(rows) * cell}" for x in (*columns, columns.stop)]
    lines += [f"M{left} {y * cell}h{len(columns) * cell}" for y in (*rows, rows.stop)]
    labels = [Label((x + 0.5) * cell, top - _MARGIN / 2, str(x)) for x in columns]
    labels += [Label(left - _MARGIN / 2, (y + 0.5) * cell, str(y)) for y in rows]
    return "".join(lines), labels
