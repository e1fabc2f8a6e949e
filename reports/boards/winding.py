"""Where the tiles of a domino line go, so that it stays compact and never meets itself.

Up to four arms leave a hub. Each winds to and fro in its own quarter of the table:

    +----   +--+
    +---+   |  |          Points are complex numbers, in half dominoes from the hub's centre, with the imaginary
    +-----[hub]-----+     part growing down. Multiplying a heading by 1j turns it clockwise.
         |  |   +---+
         +--+   ----+
"""

from collections.abc import Sequence
from typing import NamedTuple

WEST, EAST, NORTH, SOUTH = -1 + 0j, 1 + 0j, -1j, 1j

# Any nearer to the hub, and one more tile followed by a double could touch the next arm.
_NEAREST_TURN = 5


class TilePlace(NamedTuple):
    centre: complex
    heading: complex  # away from the hub
    crosswise: bool

    @property
    def length(self) -> int:
        """How much of the line it takes up."""
        return 1 if self.crosswise else 2

    def halves(self) -> tuple[complex, complex]:
        """The centres of its halves, the one nearer the hub first."""
        step = self.heading * (0.5j if self.crosswise else 0.5)
        return self.centre - step, self.centre + step

    def beyond(self, distance: float) -> complex:
        """A point past its outer end."""
        return self.centre + self.heading * (self.length / 2 + distance)

    def reversed(self) -> "TilePlace":
        return self._replace(heading=-self.heading)


def wind(
    hub: TilePlace,
    outward: complex,
    doubles: Sequence[bool],
    reach: float,
    nearest: float = _NEAREST_TURN,
    straight: int = 0,
) -> list[TilePlace]:
    """The spots for an arm's tiles, given which are doubles. The first `straight` of them make no corner.

    The arm turns back once it is `reach` from the hub, and outward again once it is within `nearest`.
    """
    sideways = outward * 1j
    row = outward
    last = TilePlace(hub.centre, outward, hub.crosswise == (outward.imag == 0))
    spots: list[TilePlace] = []
    for double in doubles:
        distance = (last.beyond(0) / outward).real
        row_is_full = distance >= reach if row == outward else distance < nearest
        if double:  # a double never makes a corner
            last = TilePlace(last.beyond(0.5), last.heading, True)
        elif last.heading == sideways:
            row = -row
            last = TilePlace(last.beyond(0.5) + row / 2, row, False)
        elif row_is_full and len(spots) >= straight:
            last = TilePlace(last.beyond(-0.5) + sideways * (2 if last.crosswise else 1.5), sideways, False)
        else:
            last = TilePlace(last.beyond(1), row, False)
        spots.append(last)
    return spots
