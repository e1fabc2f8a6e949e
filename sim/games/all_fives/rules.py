"""The settings of All Fives."""

from typing import Self

from dominolab.sim.core.dominoes import TILES, domino_set
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.allowed import SettingType, choice, dominoes, one_or_by_seat, switch, whole
from dominolab.sim.inputs.settings import Rules, setting

MAX_PLAYERS = 4
DRAWING = ("optional", "until_playable", "free", "none")
OPENINGS = ("highest_double", "any_tile", "first_double")
ROUNDING_WAYS = ("nearest", "up", "down")


class AllFivesRules(Rules):
    last_always_stored = "target"

    hand_size: int | None = setting(
        None,
        "Tiles dealt to each player: 7 for two players, 5 for more",
        SettingType("1 up to what the set can deal", whole(1, len(TILES) // 2).parse),
    )
    max_pip: int = setting(6, "The highest number in the set", whole(3, 9))
    opening: str = setting("highest_double", "What opens a hand", choice(*OPENINGS))
    spinner: bool = setting(True, "Whether the first double has four arms", switch())
    drawing: str = setting("optional", "When a player draws from the boneyard", choice(*DRAWING))
    multiple: int = setting(5, "Ends that add up to a multiple of this score; 0 scores nothing in play", whole(0, 10))
    rounding: int = setting(5, "A closing bonus is rounded to a multiple of this", whole(1, 10))
    teams: bool = setting(False, "Seats 0 and 2 play against seats 1 and 3", switch())
    target: int = setting(0, "The score that ends a match; 0 plays one hand", whole(0, 1000))
    reserve: int = setting(0, "The boneyard counts as empty with this many tiles left", whole(0, 2))
    spinner_counts: str = setting(
        "until_flanked",
        "How long the spinner's halves count: until it has a tile on both sides, or until each is covered",
        choice("until_flanked", "until_covered"),
    )
    rounding_way: str = setting(
        "nearest", "How a closing bonus is rounded; to the nearest, halves go up", choice(*ROUNDING_WAYS)
    )
    closing: str = setting(
        "opponents",
        "A closing bonus is the opponents' pips, or those less the side's own",
        choice("opponents", "difference"),
    )
    block_tie: str = setting(
        "nobody", "Who scores a block in which several sides are lightest", choice("nobody", "split")
    )
    start_points: int | tuple[int, ...] = setting(
        0,
        "Points in each score from the start: a handicap, or the score of a match so far",
        one_or_by_seat(whole(-99, 999), MAX_PLAYERS),
    )
    without: tuple[str, ...] | None = setting(None, "Tiles taken out of the set", dominoes())

    def for_seats(self, players: int) -> Self:
        hand_size, tiles = self.hand_size or (7 if players == 2 else 5), len(self.distinct_tiles())
        if self.teams and players != 4:
            raise InputError(f"teams=true needs four players, not {players}.")
        if hand_size * players > tiles:
            left_out = f" without {','.join(self.without)}" if self.without else ""
            raise InputError(
                f"max_pip={self.max_pip}{left_out} gives {tiles} tiles, but {players} hands of hand_size={hand_size} "
                f"need {hand_size * players}."
            )
        if self.opening != "any_tile" and all(low != high for low, high in self.distinct_tiles()):
            raise InputError(f"opening={self.opening} needs a double, but without takes out every one.")
        self._check_start_points(self.by_seat("start_points", players))
        return self.model_copy(update={"hand_size": hand_size})

    def _check_start_points(self, points: tuple[int, ...]) -> None:
        if self.teams and points[:2] != points[2:]:
            raise InputError("Partners share a score, so start_points must be equal for seats 0 and 2, and 1 and 3.")
        if 0 < self.target <= max(points):
            raise InputError(f"start_points ({max(points)}) must be below the target ({self.target}).")

    def distinct_tiles(self) -> list[tuple[int, int]]:
        return domino_set(self.max_pip, self.without)

    def sides(self, players: int) -> int:
        return 2 if self.teams else players

    def is_match(self) -> bool:
        return self.target > 0
