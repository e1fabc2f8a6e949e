"""The settings of All Fives."""

from typing import Self

from dominolab.sim.core.dominoes import TILES, set_size
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import Allowed, Rules, choice, setting, switch, whole

MAX_PLAYERS = 4
DRAWING = ("optional", "until_playable", "none")


class AllFivesRules(Rules):
    hand_size: int | None = setting(
        None,
        "Tiles dealt to each player: 7 for two players, 5 for more",
        Allowed("1 up to what the set can deal", whole(1, len(TILES) // 2).parse),
    )
    max_pip: int = setting(6, "The highest number in the set", whole(3, 9))
    opening: str = setting("highest_double", "What opens a hand", choice("highest_double", "any_tile"))
    spinner: bool = setting(True, "Whether the first double has four arms", switch())
    drawing: str = setting("optional", "When a player draws from the boneyard", choice(*DRAWING))
    multiple: int = setting(5, "Ends that add up to a multiple of this score; 0 scores nothing in play", whole(0, 10))
    rounding: int = setting(5, "A closing bonus is rounded to this, with halves going up", whole(1, 10))
    teams: bool = setting(False, "Seats 0 and 2 play against seats 1 and 3", switch())
    target: int = setting(0, "The score that ends a match; 0 plays one hand", whole(0, 1000))

    def for_seats(self, players: int) -> Self:
        hand_size, tiles = self.hand_size or (7 if players == 2 else 5), set_size(self.max_pip)
        if self.teams and players != 4:
            raise InputError(f"teams=true needs four players, not {players}.")
        if hand_size * players > tiles:
            raise InputError(
                f"max_pip={self.max_pip} gives {tiles} tiles, but {players} hands of hand_size={hand_size} "
                f"need {hand_size * players}."
            )
        return self.model_copy(update={"hand_size": hand_size})

    def sides(self, players: int) -> int:
        return 2 if self.teams else players

    def is_match(self) -> bool:
        return self.target > 0
