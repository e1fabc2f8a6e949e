"""The settings of Euronimoes."""

from typing import Self

from dominolab.sim.core.dominoes import domino_set
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.allowed import SettingType, choice, dominoes, list_of, one_or_by_seat, or_none, switch, whole
from dominolab.sim.inputs.settings import Rules, setting, start_points_setting

MAX_PLAYERS = 4
MAX_SLOTS = 8
MAX_TILES_EACH = 30
ENDINGS = ("finish_round", "at_once", "play_out")

_CHIPS = whole(0, 20)


class EuronimoesRules(Rules):
    last_always_stored = "tie_break"

    market_prices: tuple[int, ...] = setting(
        (-1, 0, 1, 2, 3), "Price of each Market slot; the length is the Market's size", list_of(whole(-9, 9), MAX_SLOTS)
    )
    start_chips: int | tuple[int, ...] = setting(
        2, "Chips at the start", one_or_by_seat(_CHIPS, MAX_PLAYERS, "0 to max_chips")
    )
    max_chips: int = setting(4, "The most chips that a player may hold", _CHIPS)
    pile_chips: int = setting(1, "Chips gained for a blind draw", whole(0, 4))
    chip_points: int = setting(1, "Points off for each chip held", whole(0, 5))
    bomb_points: int = setting(3, "Points off for a bomb: a run of at least bomb_length cells", whole(0, 20))
    level_points: int = setting(1, "A tile on level n (2 or more) takes off n times this", whole(0, 5))
    hand_size: int = setting(3, "Hidden tiles dealt to each player", whole(1, 6))
    max_pip: int = setting(6, "The highest number in the set", whole(3, 9))
    sets: int | None = setting(None, "Sets shuffled together: 1 for two players, 2 for more", whole(1, 2))
    starter: str = setting("heaviest_tile", "Who moves first", choice("heaviest_tile", "lot"))
    ending: str = setting("finish_round", "When the game stops", choice(*ENDINGS))
    tie_break: str = setting("last_mover", "Who wins a tie", choice("last_mover", "shared"))
    start_points: int | tuple[int, ...] = start_points_setting(MAX_PLAYERS)
    hand_points: int = setting(0, "What each pip left in hand costs at the end", whole(0, 5))
    bomb_length: int | None = setting(
        None,
        "A run of at least so many cells is a bomb: max_pip + 1",
        SettingType("3 to max_pip + 1", whole(3, 10).parse),
    )
    max_level: int | None = setting(
        None, "The highest level that a tile may lie on; 1 forbids stacking", or_none(whole(1, 15))
    )
    market_rotates: bool = setting(
        True, "Whether a blind draw moves the Market's first tile to its last slot", switch()
    )
    without: tuple[str, ...] | None = setting(None, "Tiles taken out of every set", dominoes())

    def for_seats(self, players: int) -> Self:
        sets = self.sets or (1 if players == 2 else 2)
        tiles, needed = sets * len(self.distinct_tiles()), players * self.hand_size + len(self.market_prices)
        supply = f"max_pip={self.max_pip} and sets={sets} give {tiles} tiles"
        supply += f" without {','.join(self.without)}" if self.without else ""
        if tiles > MAX_TILES_EACH * players:
            raise InputError(f"{supply}: more than the limit of {MAX_TILES_EACH} for each of {players} players.")
        if tiles < needed:
            raise InputError(
                f"{supply}, but {players} hands of hand_size={self.hand_size} and the Market need {needed}."
            )
        self.check_one_for_each_seat("start_chips", players)
        if (chips := max(self.by_seat("start_chips", players))) > self.max_chips:
            raise InputError(f"start_chips ({chips}) cannot be more than max_chips ({self.max_chips}).")
        bomb_length = self.bomb_length or self.max_pip + 1
        if bomb_length > self.max_pip + 1:
            raise InputError(f"bomb_length={bomb_length} is longer than any run can be with max_pip={self.max_pip}.")
        return self.model_copy(update={"sets": sets, "bomb_length": bomb_length})

    def is_at_default(self, name: str) -> bool:
        return super().is_at_default(name) or (name == "bomb_length" and self.bomb_length == self.max_pip + 1)

    def distinct_tiles(self) -> list[tuple[int, int]]:
        return domino_set(self.max_pip, self.without)
