"""A line of dominoes with up to four arms, and where each of its tiles lies. No tile moves when another is added."""

from math import inf
from typing import NamedTuple

from dominolab.reports.boards.winding import EAST, NORTH, SOUTH, WEST, TilePlace, wind

_REACH = 7  # how far an arm goes from the hub before it turns, in half dominoes
_OUTWARD = (WEST, EAST, NORTH, SOUTH)  # by arm


class Link(NamedTuple):
    """A tile in the line. The lead's inner half faces arm 0."""

    inner: int
    outer: int
    order: int  # of play

    @property
    def is_double(self) -> bool:
        return self.inner == self.outer


class DominoLine:
    def __init__(self, has_spinner: bool) -> None:
        self.has_spinner = has_spinner
        self.links: list[Link] = []  # in the order of play
        self.arms: list[list[Link]] = [[], [], [], []]  # without the lead

    @property
    def spinner(self) -> Link | None:
        return next((link for link in self.links if link.is_double and self.has_spinner), None)

    def play(self, low: int, high: int, arm: int) -> None:
        inner = self._open_number(arm) if self.links else low
        link = Link(inner, low + high - inner, len(self.links))
        if self.links:
            self.arms[arm].append(link)
        self.links.append(link)

    def _open_number(self, arm: int) -> int:
        if self.arms[arm]:
            return self.arms[arm][-1].outer
        if arm > 1 and self.spinner:
            return self.spinner.outer
        return self.links[0].outer if arm else self.links[0].inner

    def spots(self) -> dict[Link, TilePlace]:
        """Where each tile lies, heading from its inner half to its outer. The lead is at the origin.

        A spinner's arms need room on both sides of the line, so the line stays straight until it has one.
        """
        if not self.links:
            return {}
        if not self.has_spinner:
            return self._main_line(_REACH)
        straight = self._main_line(inf)
        return straight if self.spinner is None else self._round_the_spinner(self.spinner, straight)

    def _main_line(self, reach: float) -> dict[Link, TilePlace]:
        """Arms 0 and 1 alone, each of which then has half the table to wind in."""
        lead = TilePlace(0, EAST, self.links[0].is_double)
        spots = {self.links[0]: lead}
        for links, outward in zip(self.arms[:2], _OUTWARD, strict=False):
            spots |= zip(links, wind(lead, outward, _doubles(links), reach, nearest=1 - reach), strict=True)
        return spots

    def _round_the_spinner(self, spinner: Link, straight: dict[Link, TilePlace]) -> dict[Link, TilePlace]:
        main = [*reversed(self.arms[0]), self.links[0], *self.arms[1]]
        middle = main.index(spinner)
        hub = TilePlace(0, EAST, crosswise=True)
        branches = (main[:middle][::-1], main[middle + 1 :], self.arms[2], self.arms[3])
        spots: dict[Link, TilePlace] = {}
        for links, outward in zip(branches, _OUTWARD, strict=True):
            already_laid = sum(link.order < spinner.order for link in links)
            wound = wind(hub, outward, _doubles(links), _REACH, straight=already_laid)
            spots |= {
                link: spot._replace(centre=spot.centre + straight[spinner].centre)
                for link, spot in zip(links, wound, strict=True)
            }
        # The tiles from the lead to the spinner were played toward the spinner.
        for place, link in enumerate(main):
            if link != spinner and (place < middle) != (place < len(self.arms[0])):
                spots[link] = spots[link].reversed()
        return spots | {spinner: straight[spinner]}

    def end_of(self, arm: int, spots: dict[Link, TilePlace]) -> TilePlace:
        """The spot of the tile at the end of `arm`, heading the way that the arm would go on."""
        if self.arms[arm]:
            return spots[self.arms[arm][-1]]
        if arm > 1 and self.spinner:
            return TilePlace(spots[self.spinner].centre, _OUTWARD[arm], crosswise=False)
        return spots[self.links[0]]._replace(heading=_OUTWARD[arm])


def _doubles(links: list[Link]) -> list[bool]:
    return [link.is_double for link in links]
