"""The picture of a domino."""

from collections.abc import Sequence
from functools import cache

from dominolab.reports.boards.scene import UNSEEN, Label, Point, TilePicture
from dominolab.sim.core.observations import Faces

HALF = 40  # the side of half a domino
_GAP = 1
_RADIUS = 5
_PIP_STEP = 9
_MOST_PIPS = 9  # a higher number is drawn as a numeral

# Pips come in opposite pairs, as (along, across) the tile, and an odd number has one more in the middle.
_PAIRS = ((1, -1), (1, 1), (0, 1), (1, 0))


@cache
def domino(first: int, second: int, upright: bool = False) -> TilePicture:
    """A domino with its first number on the left, or on top if it is upright."""
    pips = [
        ((half + 0.5) * HALF + along * _PIP_STEP, HALF / 2 + across * _PIP_STEP)
        for half, number in enumerate((first, second))
        for along, across in _pip_pattern(number)
    ]
    numerals = [((half + 0.5) * HALF, number) for half, number in enumerate((first, second)) if number > _MOST_PIPS]
    width, height = (HALF, 2 * HALF) if upright else (2 * HALF, HALF)
    return TilePicture(
        key=f"{'v' if upright else 'h'}{first}-{second}",
        name=f"{first}-{second}",
        width=width,
        height=height,
        outline=rounded_rectangle(width, height),
        divider=f"M6 {HALF}H{HALF - 6}" if upright else f"M{HALF} 6V{HALF - 6}",
        pips=tuple((y, x) if upright else (x, y) for x, y in pips),
        labels=tuple(
            Label(HALF / 2, along, str(number)) if upright else Label(along, HALF / 2, str(number))
            for along, number in numerals
        ),
    )


def loose(faces: Faces | None) -> TilePicture:
    """The picture of a domino off the board, with its lower number first. None gives its back."""
    if faces is None:
        return TilePicture("back", UNSEEN, 2 * HALF, HALF, rounded_rectangle(2 * HALF, HALF))
    low, high = sorted(map(int, faces))
    return domino(low, high)


def lying(numbers: Sequence[int], first: Point, second: Point) -> tuple[TilePicture, float, float]:
    """The picture and the top left corner of a domino with these numbers on these cells."""
    (corner, near), (_, far) = sorted(zip((first, second), numbers, strict=True))
    return domino(near, far, upright=first[0] == second[0]), corner[0] * HALF, corner[1] * HALF


def _pip_pattern(number: int) -> list[tuple[int, int]]:
    if number > _MOST_PIPS:
        return []
    pairs = [(sign * along, sign * across) for along, across in _PAIRS[: number // 2] for sign in (1, -1)]
    return [*pairs, (0, 0)] if number % 2 else pairs


def rounded_rectangle(width: int, height: int) -> str:
    r = _RADIUS
    across, down = width - 2 * (_GAP + r), height - 2 * (_GAP + r)
    return (
        f"M{_GAP + r} {_GAP}h{across}q{r} 0 {r} {r}v{down}q0 {r} -{r} {r}"
        f"h-{across}q-{r} 0 -{r} -{r}v-{down}q0 -{r} {r} -{r}z"
    )
