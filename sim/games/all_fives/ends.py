"""The ends of an All Fives layout, and which of them a transcript means by "left", "on 6-4" or "on the spinner"."""

from collections.abc import Sequence
from typing import NamedTuple

from dominolab.sim.core.observations import Faces
from dominolab.sim.core.spelling import low_first
from dominolab.sim.games.all_fives.board import NOT_PLAYED
from dominolab.sim.games.all_fives.state import View


class End(NamedTuple):
    """An end of the layout."""

    arm: int
    number: int
    counts: int  # what it adds to the sum of the ends
    is_open: bool


def ends_of(view: View) -> list[End]:
    """The ends that can take a tile, or that add to the sum of the ends."""
    board = view.board
    arms = zip(board.number, board.counted, board.takes, strict=True)
    ends = (End(arm, int(number), int(counts), bool(takes)) for arm, (number, counts, takes) in enumerate(arms))
    return [end for end in ends if end.is_open or end.counts] if board.laid else []


def describe_open_ends(view: View) -> str:
    shown = (f"arm {end.arm} shows {end.number}" for end in ends_of(view) if end.is_open)
    return f"Of the open arms, {', '.join(shown)}."


def are_alike(view: View, ends: Sequence[End]) -> bool:
    """Whether a tile leads to the same game on any of these ends."""
    counts_matter = any(view.rules.points) or view.custom
    kinds = {(end.number, end.counts if counts_matter else 0, end.arm == view.board.spinner_arm) for end in ends}
    return len(kinds) <= 1


class EndNames:
    """For each arm, the sides of the table on which it may lie, and the tiles that may be at its end.

    An arm can have several of each. A tile that fits two alike ends is put on the first, but at the real table it may
    have gone on the other, so from then on either arm answers to the names of both.
    """

    def __init__(self) -> None:
        self.spinner: Faces | None = None
        self._sides = [{"left", "right"}, {"left", "right"}, {"top", "bottom"}, {"top", "bottom"}]
        self._tiles: list[set[Faces]] = [set(), set(), set(), set()]  # empty if the earlier plays were not read
        self._lead_as_written: dict[str, int] = {}  # the arm on each side, if the lead lies as it was typed

    def on_side(self, ends: Sequence[End], side: str) -> list[End]:
        """Those of `ends` that may lie on `side`. If several may, the way round that the lead was typed decides."""
        possible = [end for end in ends if side in self._sides[end.arm]]
        return [end for end in possible if end.arm == self._lead_as_written.get(side)] or possible

    def at_tile(self, ends: Sequence[End], tile: Faces) -> list[End]:
        """Those of `ends` that may be the free half of `tile`."""
        return [end for end in ends if end.number in tile and tile in (self._tiles[end.arm] or {tile})]

    def note_lead(self, view: View, halves: Sequence[int]) -> None:
        first, second = halves
        if first != second:
            self._lead_as_written = {"left": int(first > second), "right": int(first < second)}
        self._tiles[1] = {low_first(halves)}
        self._note_tile(view, 0, low_first(halves))

    def note_play(self, view: View, tile: Faces, arms: Sequence[int], side: str | None) -> None:
        """Record a play of `tile`, which is put on `arms[0]` but may really have gone on any of `arms`.

        `view` is from before the play.
        """
        if len(arms) > 1:
            self._share_names(view, arms)
        if side:
            for sides in self._sides:
                sides.discard(side)
            self._sides[arms[0]] = {side}
            self._lead_as_written = {}
        self._note_tile(view, arms[0], tile)

    def _share_names(self, view: View, arms: Sequence[int]) -> None:
        shut_twin = [int(view.board.twin_of) + 1] if view.board.twin_of in arms else []
        sides = {side for arm in arms for side in self._sides[arm]}
        tiles = {tile for arm in arms for tile in self._tiles[arm]}
        for arm in (*arms, *shut_twin):
            self._sides[arm] = set(sides)
            self._tiles[arm] = set(tiles)
        if {0, 1} & set(arms):
            self._lead_as_written = {}

    def _note_tile(self, view: View, arm: int, tile: Faces) -> None:
        self._tiles[arm] = {tile}
        if tile[0] == tile[1] and view.board.spinner_arm == NOT_PLAYED:
            self.spinner = tile
            self._tiles[2] = {tile}
            self._tiles[3] = {tile}
